"""The steps of training a fast model. Scoring never imports this."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifiers.calibration import Calibration
from classifiers.fast.features import CATEGORY, OFFENCE, Features
from classifiers.fast.regression import fit_weights

if TYPE_CHECKING:
    from classifiers.fast.model import FastClassifier

# Chosen on a held-out part of the labels.
_SEVERITY_WEIGHT = 16.0


def matrices(batches: Iterable[Features]) -> tuple[sparse.csr_array, sparse.csr_array]:
    pairs = [(features.matrix(OFFENCE), features.matrix(CATEGORY)) for features in batches]
    offence, category = (sparse.vstack(parts, format="csr") for parts in zip(*pairs, strict=True))
    return offence, category


def fit_offence(
    matrix: sparse.csr_array, y: NDArray, weights: NDArray, start: "FastClassifier | None"
) -> NDArray[np.float32]:
    if start is None:
        return _as_stored(fit_weights(matrix, y, weights)[:, None])
    # The change is learnt on the calibrated scale, so that the old calibration still holds.
    slope, intercept, _ = start.calibration_
    change = fit_weights(matrix, y, weights, slope * (matrix @ start.weights_[:, 0]) + intercept)
    return _as_stored(start.weights_ + change[:, None] / slope)


def fit_categories(
    matrix: sparse.csr_array, categories: Sequence[str | None] | None, start: "FastClassifier | None"
) -> tuple[list[str], NDArray[np.float32]]:
    """One head per category against the others, from the posts whose category is known."""
    known = {row: name for row, name in enumerate([] if categories is None else categories) if name}
    heads = dict(zip(start.categories_, start.category_weights_.T, strict=True)) if start else {}
    names = sorted({*heads, *known.values()})
    matrix, labels = matrix[list(known)], np.array(list(known.values()))
    weights = np.zeros((matrix.shape[1], len(names)), np.float32)
    for column, name in enumerate(names):
        weights[:, column] = heads.get(name, 0)
        if known:
            # Halfway to equal classes, so that rare categories are still chosen.
            _, inverse, counts = np.unique(labels, return_inverse=True, return_counts=True)
            balance = np.sqrt(counts.mean() / counts)[inverse]
            weights[:, column] += fit_weights(matrix, labels == name, balance, matrix @ weights[:, column])
    return names, _as_stored(weights)


def fit_severity(matrix: sparse.csr_array, chances: NDArray) -> NDArray[np.float32]:
    """From the n-grams and the intercept. With the hits' scores, every short insult would be severe."""
    is_used = np.arange(matrix.shape[1]) <= CATEGORY.buckets
    matrix = matrix @ sparse.diags_array(is_used.astype(np.float32))
    weights = fit_weights(matrix, chances, np.full(len(chances), _SEVERITY_WEIGHT))
    return _as_stored(weights[:, None])


def calibrate_out_of_fold(
    matrix: sparse.csr_array, texts: Sequence[str], y: NDArray, weights: NDArray
) -> Calibration:
    def margins(train: NDArray, test: NDArray) -> NDArray:
        return matrix[test] @ fit_weights(matrix[train], y[train], weights[train])

    return Calibration.fit_out_of_fold(margins, texts, y, weights)


def _as_stored(weights: NDArray) -> NDArray[np.float32]:
    """Rounded as on disk, so that saving changes no score."""
    return weights.astype(np.float16).astype(np.float32)
