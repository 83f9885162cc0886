"""Fine-tuning (section 4.2)."""

import math
from pathlib import Path

from classifiers.hitachi.sampling import Sample
from classifiers.hitachi.values import ENCODERS, WARMUP_STEPS, Tuning
from classifiers.transformer.sequence import SequenceClassifier
from classifiers.values import Progress


def paper_bert(posts: int, tuning: Tuning) -> SequenceClassifier:
    """The untrained classifier for a training set of so many `posts`."""
    steps = tuning.epochs * math.ceil(posts / tuning.batch_size)
    return SequenceClassifier(
        tuning.encoder or ENCODERS[tuning.language],
        tuning.language,
        epochs=tuning.epochs,
        batch_size=tuning.batch_size,
        learning_rate=tuning.learning_rate,
        warmup_steps=min(WARMUP_STEPS, steps // 10) if tuning.warmup_steps is None else tuning.warmup_steps,
        adam_epsilon=1e-8,
        max_length=tuning.max_length,
        seed=tuning.seed,
    )


def fine_tune_bert(
    sample: Sample, tuning: Tuning, progress: Progress | None = None, checkpoint: Path | None = None
) -> SequenceClassifier:
    model = paper_bert(len(sample.y), tuning)
    return model.fit(sample.texts, sample.y, progress=progress, checkpoint=checkpoint)
