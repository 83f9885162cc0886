"""The `fast` recipe."""

from collections.abc import Sequence

from classifiers.base import TextClassifier
from classifiers.fast.model import FastClassifier
from classifiers.values import Example, ModelError, Progress


def train(
    examples: Sequence[Example],
    language: str,
    progress: Progress,
    start: TextClassifier | None = None,
    weights: Sequence[float] | None = None,
    validation: Sequence[Example] = (),
) -> FastClassifier:
    """Train from nothing, or on from the fast model `start`. `weights` says how much each example counts."""
    if start is not None and not (isinstance(start, FastClassifier) and start.language == language):
        raise ModelError(f"The recipe 'fast' can start only from a fast model of the language {language!r}.")
    texts, labels, _ = zip(*examples, strict=True)
    categories = [example.category if example.offensive else None for example in examples]
    return FastClassifier(language, start).fit(texts, labels, categories, weights, validation, progress)
