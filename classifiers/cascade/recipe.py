"""The `default` recipe."""

from collections.abc import Sequence

from classifiers.cascade.model import CascadeClassifier
from classifiers.values import Example, Progress


def train(
    examples: Sequence[Example],
    language: str,
    progress: Progress,
    start: CascadeClassifier | None = None,
    encoder: str | None = None,
) -> CascadeClassifier:
    texts, labels, categories = zip(*examples, strict=True)
    return CascadeClassifier(language, start, encoder).fit(texts, labels, categories, progress)
