"""The step that made SOLID: different models score unlabelled posts, and their spread is the noise."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from classifiers.hitachi.values import NoisyRow
from classifiers.values import ModelError


def pool_scores(texts: Sequence[str], scores_by_member: Sequence[ArrayLike]) -> list[NoisyRow]:
    """Each text with the mean and the population standard deviation of the members' scores."""
    if len(scores_by_member) < 2:
        raise ModelError("A committee needs at least two different models.")
    scores = np.array(scores_by_member, dtype=np.float64)
    rows = zip(texts, scores.mean(0).tolist(), scores.std(0).tolist(), strict=True)
    return [NoisyRow(*row) for row in rows]
