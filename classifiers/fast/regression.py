"""Logistic regression that can start from another model's margins, which scikit-learn's cannot."""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from classifiers.calibration import sigmoid
from classifiers.fast.features import HIT_COLUMNS

# Chosen on the corpora's validation splits.
_NGRAM_SCALE = 0.18
_SMOOTHING = 3
_LEAST_CONTRAST = 0.3


def fit_weights(
    matrix: sparse.csr_array, y: NDArray, weights: NDArray, offsets: NDArray | float = 0.0
) -> NDArray[np.float32]:
    """The weights to add to `offsets`, pulled towards zero. Unseen n-grams keep exactly zero.

    `y` holds classes, or probabilities.
    """
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]))
    is_ngram = used < matrix.shape[1] - HIT_COLUMNS
    compact = matrix[:, used]
    transposed = compact.T
    scales = np.where(is_ngram, _ngram_scales(compact, y, weights), 1.0)

    def loss_and_gradient(theta: NDArray) -> tuple[float, NDArray]:
        margins = compact @ (theta * scales).astype(np.float32) + offsets
        margins = margins.astype(np.float64)
        loss = weights @ (np.logaddexp(0, margins) - y * margins) + theta @ theta / 2
        errors = (weights * (sigmoid(margins) - y)).astype(np.float32)
        return loss, (transposed @ errors) * scales + theta

    options = {"maxiter": 200, "ftol": 1e-5, "maxcor": 6}
    best = optimize.minimize(
        loss_and_gradient, np.zeros(len(used)), jac=True, method="L-BFGS-B", options=options
    )
    result = np.zeros(matrix.shape[1], np.float32)
    result[used] = best.x * scales
    return result


def _ngram_scales(matrix: sparse.csr_array, y: NDArray, weights: NDArray) -> NDArray[np.float64]:
    """Rare n-grams and those that lean to one class are penalised less (Wang and Manning 2012)."""
    present = sparse.csr_array((np.ones_like(matrix.data), matrix.indices, matrix.indptr), matrix.shape).T
    positive, negative = (present @ (weights * share).astype(np.float32) for share in (y, 1 - y))
    share = (positive.sum() + 1) / (positive.sum() + negative.sum() + 2)
    contrast = np.log((positive / share + _SMOOTHING) / (negative / (1 - share) + _SMOOTHING))
    rarity = np.log((1 + weights.sum()) / (1 + positive + negative)) + 1
    return _NGRAM_SCALE * rarity * (np.abs(contrast) + _LEAST_CONTRAST)
