"""Feature selection, resampling and the SVM: the steps that see labels, and so only training rows."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

Sampling = Literal["none", "under", "over"]
SAMPLINGS = ("none", "under", "over")

# Chosen by cross-validation on the GermEval 2018 training file.
COST = 0.005
# Features whose posterior is further than this from one half are never removed.
_UNAMBIGUOUS = 0.25


class Svm(NamedTuple):
    weights: NDArray[np.float32]
    intercept: float
    leanings: NDArray[np.float32]

    def margins(self, matrix: sparse.csr_array, most_features: int | None) -> NDArray[np.float64]:
        return select(matrix, self.leanings, most_features) @ self.weights + self.intercept


def fit_svm(matrix: sparse.csr_array, y: NDArray, most_features: int | None, sampling: Sampling) -> Svm:
    rows = resample(y, sampling)
    leanings = feature_leanings(matrix[rows], y[rows])
    selected = select(matrix, leanings, most_features)
    svm = LinearSVC(C=COST, loss="hinge", dual=True, tol=0.1, random_state=0).fit(selected[rows], y[rows])
    return Svm(svm.coef_[0].astype(np.float32), float(svm.intercept_[0]), leanings)


def resample(y: NDArray, sampling: Sampling) -> NDArray[np.intp]:
    """Row numbers with equal classes: a sample of the larger class, or the smaller class repeated."""
    if sampling == "none":
        return np.arange(len(y))
    classes = [np.random.default_rng(0).permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    size = (min if sampling == "under" else max)(map(len, classes))
    return np.concatenate([np.resize(rows, size) for rows in classes])


def feature_leanings(matrix: sparse.csr_array, y: NDArray) -> NDArray[np.float32]:
    """How far each feature's posterior, given equal classes, is from one half. Zero for an unseen feature."""
    other, offensive = (matrix[y == label].mean(axis=0) for label in (0, 1))
    total = other + offensive
    return np.abs(np.divide(offensive, total, out=np.full(len(total), 0.5), where=total > 0) - 0.5).astype(
        np.float32
    )


def select(matrix: sparse.csr_array, leanings: NDArray, most_features: int | None) -> sparse.csr_array:
    """Remove each row's most ambiguous features, until it has `most_features` or no ambiguous one."""
    if most_features is None:
        return matrix
    leaning = leanings[matrix.indices]
    keep = leaning >= _UNAMBIGUOUS
    for start, end in zip(matrix.indptr[:-1].tolist(), matrix.indptr[1:].tolist(), strict=True):
        keep[start + np.argsort(-leaning[start:end], kind="stable")[:most_features]] = True
    selected = matrix.copy()
    selected.data *= keep
    selected.eliminate_zeros()
    return selected
