"""The whole recipe: sample, fine-tune, post-process."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from classifiers.hitachi.bert import fine_tune_bert
from classifiers.hitachi.model import HitachiClassifier
from classifiers.hitachi.rare_terms import rare_terms
from classifiers.hitachi.sampling import Pool, Sample
from classifiers.hitachi.values import EPOCHS
from classifiers.values import Example, Progress


def train(
    examples: Sequence[Example],
    language: str,
    progress: Progress,
    clean: Iterable[Example] = (),
    words: Sequence[str] | None = None,
    encoder: str | None = None,
    epochs: int = EPOCHS,
    checkpoint: Path | None = None,
) -> HitachiClassifier:
    """Train on plain labels. They have no deviation, so of the sampling only the balancing is left."""
    balanced = Pool([], [*examples, *clean]).sample()
    return train_on_sample(balanced, language, progress, words, encoder, epochs, checkpoint)


def train_on_sample(
    sample: Sample,
    language: str,
    progress: Progress | None = None,
    words: Sequence[str] | None = None,
    encoder: str | None = None,
    epochs: int = EPOCHS,
    checkpoint: Path | None = None,
) -> HitachiClassifier:
    """Train on what `sampling.sample` drew from noisy rows. `words` replaces the shipped rare terms."""
    bert = fine_tune_bert(sample, language, encoder, epochs, progress, checkpoint)
    return HitachiClassifier.around(bert, rare_terms(language) if words is None else words, language)
