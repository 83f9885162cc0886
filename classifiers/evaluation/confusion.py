"""Scores read off confusion matrices.

Rows are true classes and columns predicted ones. Every score takes a stack of matrices as well as a
single one, so that a whole bootstrap is one call.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def confusion_matrix(truth: ArrayLike, predicted: ArrayLike, classes: int = 2) -> NDArray[np.int64]:
    """Count the pairs of classes, which are numbered from 0."""
    return count_cells(truth, predicted, shape=(classes, classes))


def count_cells(*columns: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """A contingency table with one axis for each column of class numbers."""
    cells = np.ravel_multi_index([np.asarray(column, dtype=np.int64) for column in columns], shape)
    return np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape)


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """Divide, taking 0/0 as 0, as scikit-learn and the shared tasks' scorers do."""
    whole = np.asarray(whole)
    return np.asarray(part) / np.where(whole == 0, 1, whole)


def precision(matrix: NDArray) -> Floats:
    return ratio(_correct(matrix), matrix.sum(-2))


def recall(matrix: NDArray) -> Floats:
    return ratio(_correct(matrix), matrix.sum(-1))


def f1(matrix: NDArray) -> Floats:
    return _harmonic_mean(precision(matrix), recall(matrix))


def accuracy(matrix: NDArray) -> Floats:
    return ratio(_correct(matrix).sum(-1), matrix.sum((-2, -1)))


def macro(per_class: Floats, matrix: NDArray) -> Floats:
    """The mean over the classes that occur, as a label or as a prediction."""
    return ratio(per_class.sum(-1), np.count_nonzero(matrix.sum(-1) + matrix.sum(-2), axis=-1))


def macro_f1(matrix: NDArray) -> Floats:
    """The mean of the classes' F1, as OffensEval ranks systems."""
    return macro(f1(matrix), matrix)


def harmonic_f1(matrix: NDArray) -> Floats:
    """The harmonic mean of macro precision and macro recall, as GermEval ranks systems."""
    return _harmonic_mean(macro(precision(matrix), matrix), macro(recall(matrix), matrix))


def majority_matrix(matrix: NDArray) -> NDArray[np.int64]:
    """The matrix of a model that always answers with the most frequent true class."""
    support = matrix.sum(-1)
    baseline = np.zeros_like(matrix)
    baseline[:, support.argmax()] = support
    return baseline


def _correct(matrix: NDArray) -> NDArray:
    return np.diagonal(matrix, axis1=-2, axis2=-1)


def _harmonic_mean(first: Floats, second: Floats) -> Floats:
    return ratio(2 * first * second, first + second)
