"""Cross-validation and hold-outs.

The whole model is trained anew on each training part, so no selection or resampling sees a test
post. Copies of one text stay on the same side of every split.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold

from classifiers.base import TextClassifier
from classifiers.evaluation.metrics import Metrics, measure
from classifiers.values import ModelError, Progress

# Other posts for each offensive one in a hold-out, since a site's own mix is seldom the training file's.
HOLD_OUT_RATIOS = (1, 2, 4)
HOLD_OUT_PARTS = 5

Rows = NDArray[np.int64]


class Predictions(NamedTuple):
    """A model's view of the posts at `rows`, none of which it was trained on."""

    rows: Rows
    truth: NDArray[np.int64]
    flagged: NDArray[np.bool_]
    scores: NDArray[np.float64]

    def metrics(self) -> Metrics:
        return measure(self.truth, self.flagged, self.scores)

    def at_class_ratio(self, ratio: int, seed: int = 0) -> "Predictions":
        """The largest random subset that has `ratio` other posts for each offensive one."""
        shuffled = np.random.default_rng(seed).permutation(len(self.rows))
        offensive, harmless = (shuffled[self.truth[shuffled] == label] for label in (1, 0))
        size = min(len(offensive), len(harmless) // ratio)
        if not size:
            raise ModelError(f"There are too few posts for a hold-out at 1:{ratio}.")
        kept = np.sort(np.concatenate([offensive[:size], harmless[: size * ratio]]))
        return Predictions(*(column[kept] for column in self))

    def metrics_by_ratio(self) -> dict[int, Metrics]:
        return {ratio: self.at_class_ratio(ratio).metrics() for ratio in HOLD_OUT_RATIOS}


def stratified_folds(
    keys: Sequence[Hashable], y: ArrayLike, folds: int, seed: int = 0
) -> Iterator[tuple[Rows, Rows]]:
    """Training and test rows of each fold. Rows with the same key, such as their text, share a fold."""
    if folds < 2:
        raise ModelError(f"Cross-validation needs at least 2 folds, not {folds}.")
    numbers: dict[Hashable, int] = {}
    groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
    labels = np.asarray(y, dtype=np.int64)[np.unique(groups, return_index=True)[1]]
    harmless, offensive = np.bincount(labels, minlength=2)
    if min(harmless, offensive) < folds:
        raise ModelError(
            f"Splitting into {folds} parts needs at least {folds} different posts of each class; "
            f"there are {offensive} offensive ones and {harmless} others."
        )
    for _, held_out in StratifiedKFold(folds, shuffle=True, random_state=seed).split(labels, labels):
        in_test = np.isin(groups, held_out)
        yield np.flatnonzero(~in_test), np.flatnonzero(in_test)


def predict(model: TextClassifier, texts: Sequence[str], y: ArrayLike) -> Predictions:
    """A trained model's predictions for labelled posts."""
    assessments = model.assess(texts)
    return Predictions(
        np.arange(len(texts)),
        np.asarray(y, dtype=np.int64),
        np.array([each.flagged for each in assessments], dtype=np.bool_),
        np.array([each.score for each in assessments], dtype=np.float64),
    )


def cross_validate(
    model: TextClassifier,
    texts: Sequence[str],
    y: ArrayLike,
    folds: int = 10,
    seed: int = 0,
    progress: Progress | None = None,
) -> Predictions:
    """An out-of-fold prediction for every post, in the order of `texts`."""
    parts = []
    for done, (train, test) in enumerate(stratified_folds(texts, y, folds, seed), start=1):
        parts.append(_train_and_predict(model, texts, y, train, test))
        if progress:
            progress(done, folds, "Cross-validating")
    order = np.argsort(np.concatenate([part.rows for part in parts]))
    return Predictions(*(np.concatenate(column)[order] for column in zip(*parts, strict=True)))


def hold_out(model: TextClassifier, texts: Sequence[str], y: ArrayLike, seed: int = 0) -> Predictions:
    """Train once on four fifths of the posts, and predict the rest."""
    train, test = next(stratified_folds(texts, y, HOLD_OUT_PARTS, seed))
    return _train_and_predict(model, texts, y, train, test)


def _train_and_predict(
    model: TextClassifier, texts: Sequence[str], y: ArrayLike, train: Rows, test: Rows
) -> Predictions:
    labels = np.asarray(y, dtype=np.int64)
    trained = clone(model).fit([texts[row] for row in train], labels[train])
    return predict(trained, [texts[row] for row in test], labels[test])._replace(rows=test)
