"""The `fast` recipe."""

from collections.abc import Sequence

from classifiers.base import TextClassifier
from classifiers.calibration import best_threshold
from classifiers.evaluation.validation import cross_validate
from classifiers.fast.model import FastClassifier
from classifiers.values import Example, ModelError, Progress

_LEAST_PER_CLASS = 20
_MOST_FOR_THRESHOLD = 4000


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
    model = FastClassifier(language, start).fit(texts, labels, categories, weights, validation, progress)
    if start and not validation:
        _choose_threshold(model, examples)
    return model


def _choose_threshold(model: FastClassifier, examples: Sequence[Example]) -> None:
    """The scores now follow these labels' share of offence, which the start's threshold may not suit."""
    distinct = list({example.text: example for example in examples}.values())
    texts, labels, _ = zip(*distinct[:: len(distinct) // _MOST_FOR_THRESHOLD + 1], strict=True)
    if min(sum(labels), len(labels) - sum(labels)) >= _LEAST_PER_CLASS:
        model.threshold_ = best_threshold(cross_validate(model, texts, labels, folds=4).scores, labels)
        model.calibration_ = model.calibration_._replace(threshold=model.threshold_)
