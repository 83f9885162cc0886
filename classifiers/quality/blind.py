"""Scores each labelled post with a model that has seen neither its label nor that of a near copy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from classifiers.base import TextClassifier
from classifiers.calibration import Calibration
from classifiers.fast.features import OFFENCE, Features
from classifiers.fast.regression import fit_weights
from classifiers.quality.seen import seen_in_training
from classifiers.quality.values import LabelledPost
from classifiers.stored_terms import shared_matcher, training_terms
from classifiers.values import Progress

FOLDS = 5
# How much a label counts in the regression. Labels are noisy, so a shipped model's view yields slowly.
LABEL_WEIGHT_ALONE = 0.5
LABEL_WEIGHT_ON_SHIPPED = 0.2
# With fewer labels of either class, the shipped model's own calibration is the better one.
_LEAST_TO_CALIBRATE = 40
_SUREST = 0.002
_BATCH = 500


def blind_margins(
    posts: Sequence[LabelledPost],
    groups: NDArray[np.int64],
    shipped: TextClassifier | None,
    progress: Progress,
) -> NDArray[np.float64]:
    """The log-odds that each post is offensive. The posts are of one language; a group shares a fold.

    The other folds' labels calibrate the shipped model to this site's line, and a regression on them
    corrects it. Where that model was trained on the post, the regression stands alone.
    """
    start = _shipped_margins(posts, groups, shipped, progress)
    started = ~np.isnan(start)
    matrix, y = _matrix(posts), np.array([post.offensive for post in posts], dtype=np.int64)
    folds = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    margins = np.zeros(len(posts))

    def correct(train: NDArray[np.bool_], test: NDArray[np.bool_], weight: float, offsets: NDArray) -> None:
        margins[test] = offsets[test]
        if train.any() and test.any():
            weights = np.full(train.sum(), weight)
            margins[test] += matrix[test] @ fit_weights(matrix[train], y[train], weights, offsets[train])

    for fold in range(FOLDS):
        held_out = folds == fold
        known = ~held_out & started
        correct(known, held_out & started, LABEL_WEIGHT_ON_SHIPPED, _calibrated(start, y, known))
        correct(~held_out, held_out & ~started, LABEL_WEIGHT_ALONE, np.zeros(len(posts)))
        progress(fold + 1, FOLDS, "Checking labels against the other labels")
    return margins


def _calibrated(margins: NDArray[np.float64], y: NDArray, known: NDArray[np.bool_]) -> NDArray[np.float64]:
    if np.bincount(y[known], minlength=2).min() < _LEAST_TO_CALIBRATE:
        return margins
    slope, intercept, _ = Calibration.fit(margins[known], y[known])
    return slope * margins + intercept


def _shipped_margins(
    posts: Sequence[LabelledPost],
    groups: NDArray[np.int64],
    shipped: TextClassifier | None,
    progress: Progress,
) -> NDArray[np.float64]:
    """NaN where there is no shipped score, or none that may be used."""
    scores = np.array([post.shipped_score for post in posts], dtype=np.float64)
    seen = np.isin(groups, groups[seen_in_training(post.text for post in posts)])
    scores[seen] = np.nan
    missing = np.flatnonzero(np.isnan(scores) & ~seen)
    for first in range(0, len(missing), _BATCH):
        rows = missing[first : first + _BATCH]
        if shipped is not None:
            scores[rows] = shipped.predict_proba([posts[row].text for row in rows])[:, 1]
            progress(first + len(rows), len(missing), "Scoring with the shipped model")
    return special.logit(np.clip(scores, _SUREST, 1 - _SUREST))


def _matrix(posts: Sequence[LabelledPost]) -> sparse.csr_array:
    language = posts[0].language
    matcher = shared_matcher(training_terms(language), language)
    batches = (
        [post.text for post in posts[first : first + _BATCH]] for first in range(0, len(posts), _BATCH)
    )
    return sparse.vstack([Features(texts, matcher).matrix(OFFENCE) for texts in batches], format="csr")
