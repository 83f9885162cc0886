"""Fine-tuning with the paper's settings (section 4.2)."""

import math
from pathlib import Path

from classifiers.hitachi.sampling import Sample
from classifiers.hitachi.values import ENCODERS, EPOCHS
from classifiers.transformer.sequence import SequenceClassifier
from classifiers.values import ModelError, Progress

BATCH_SIZE = 8
WARMUP_STEPS = 1000


def paper_bert(
    posts: int, language: str, encoder: str | None = None, epochs: int = EPOCHS
) -> SequenceClassifier:
    """The untrained classifier for a training set of so many `posts`."""
    if epochs < 1:
        raise ModelError(f"Training needs at least 1 epoch, not {epochs}.")
    if not encoder and language not in ENCODERS:
        raise ModelError(f"There is no default encoder for the language {language!r}; name one.")
    return SequenceClassifier(
        encoder or ENCODERS[language],
        language,
        epochs=epochs,
        batch_size=BATCH_SIZE,
        learning_rate=2e-5,
        # A short run would end before the paper's warm-up does.
        warmup_steps=min(WARMUP_STEPS, epochs * math.ceil(posts / BATCH_SIZE) // 10),
        adam_epsilon=1e-8,
        max_length=64,
    )


def fine_tune_bert(
    sample: Sample,
    language: str,
    encoder: str | None = None,
    epochs: int = EPOCHS,
    progress: Progress | None = None,
    checkpoint: Path | None = None,
) -> SequenceClassifier:
    model = paper_bert(len(sample.y), language, encoder, epochs)
    return model.fit(sample.texts, sample.y, progress=progress, checkpoint=checkpoint)
