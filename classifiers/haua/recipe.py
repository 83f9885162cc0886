"""The `haua` recipe."""

from collections.abc import Sequence

from classifiers.haua.features import GROUPS
from classifiers.haua.model import HauaClassifier
from classifiers.haua.svm import Sampling
from classifiers.values import Example, Progress


def train(
    examples: Sequence[Example],
    language: str,
    progress: Progress,
    groups: Sequence[str] = GROUPS,
    most_features: int = 100,
    sampling: Sampling = "over",
) -> HauaClassifier:
    """`most_features=0` turns feature selection off."""
    texts, labels, _ = zip(*examples, strict=True)
    progress(0, 1, "Training the SVM")
    model = HauaClassifier(language, groups, most_features or None, sampling).fit(texts, labels)
    progress(1, 1, "Trained")
    return model
