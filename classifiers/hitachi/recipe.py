"""The whole recipe: sample, fine-tune, post-process."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from classifiers.hitachi.bert import fine_tune_bert
from classifiers.hitachi.model import HitachiClassifier
from classifiers.hitachi.rare_terms import rare_terms, substring_matcher
from classifiers.hitachi.sampling import Pool, Sample
from classifiers.hitachi.values import Tuning
from classifiers.values import Example, Progress


def train(
    examples: Sequence[Example],
    language: str,
    progress: Progress,
    words: Sequence[str] | None = None,
    **settings: Any,
) -> HitachiClassifier:
    """Train on plain labels, with the `settings` of `Tuning`. Of the sampling, only the balancing is left."""
    tuning = Tuning(language, **settings)
    return train_on_sample(Pool([], examples).sample(seed=tuning.seed), tuning, words, progress)


def train_on_sample(
    sample: Sample,
    tuning: Tuning,
    words: Sequence[str] | None = None,
    progress: Progress | None = None,
    checkpoint: Path | None = None,
) -> HitachiClassifier:
    """`words` replaces the shipped rare terms. An interrupted run resumes from its `checkpoint` file."""
    words = rare_terms(tuning.language) if words is None else words
    # A list that cannot be used must fail before the hours of training, not after them.
    substring_matcher(words, tuning.language)
    bert = fine_tune_bert(sample, tuning, progress, checkpoint)
    return HitachiClassifier.around(bert, words, tuning.language)
