"""Each annotator's error rates and each post's likely label, estimated together (Dawid and Skene 1979)."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from classifiers.evaluation.confusion import count_cells
from classifiers.quality.coding import comparable
from classifiers.quality.values import Consensus, Reliability, Vote

_MOST_ROUNDS = 200
_TOLERANCE = 1e-5


def dawid_skene(votes: Iterable[Vote], smoothing: float = 0.5) -> Consensus:
    """Annotators come most reliable first. Posts with one annotator say nothing about that, and are left out.

    `smoothing` is added to every count, so that a few votes never look infallible; the paper has none.
    """
    posts, annotators, labels = comparable(votes)
    if not posts.values:
        return Consensus([], {}, {})
    people, classes = len(annotators.values), len(labels.values)
    cells = (annotators.numbers * classes + labels.numbers, posts.numbers)
    given = sparse.csr_array((np.ones(len(posts.numbers)), cells), (people * classes, len(posts.values)))
    belief = _shares(count_cells(posts.numbers, labels.numbers, shape=(len(posts.values), classes)), axis=1)
    for _ in range(_MOST_ROUNDS):
        # Axes: annotator, given label, true label.
        counts = (given @ belief).reshape(people, classes, classes) + smoothing + 1e-12
        rates = _shares(counts, axis=1)
        evidence = given.T @ np.log(rates).reshape(-1, classes) + np.log(belief.mean(0) + 1e-12)
        belief, before = special.softmax(evidence, axis=1), belief
        if np.abs(belief - before).max() < _TOLERANCE:
            break

    def by_label(values: list) -> dict:
        return dict(zip(labels.values, values, strict=True))

    accuracies = (np.trace(counts, axis1=1, axis2=2) / counts.sum((1, 2))).tolist()
    confusions = [by_label([by_label(row) for row in own.T.tolist()]) for own in rates]
    rows = map(
        Reliability, annotators.values, accuracies, np.bincount(annotators.numbers).tolist(), confusions
    )
    return Consensus(
        sorted(rows, key=lambda each: -each.accuracy),
        by_label(belief.mean(0).tolist()),
        dict(zip(posts.values, map(by_label, belief.tolist()), strict=True)),
    )


def _shares(counts: NDArray, axis: int) -> NDArray[np.float64]:
    return counts / counts.sum(axis, keepdims=True)
