"""Votes as arrays of numbers."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifiers.quality.values import Vote


class Coded(NamedTuple):
    """A column of values: the different ones in order of appearance, and each row's place among them."""

    values: list[Hashable]
    numbers: NDArray[np.int64]

    @classmethod
    def of(cls, column: Iterable[Hashable]) -> "Coded":
        known: dict[Hashable, int] = {}
        numbers = np.array([known.setdefault(value, len(known)) for value in column], dtype=np.int64)
        return cls(list(known), numbers)


def comparable(votes: Iterable[Vote]) -> tuple[Coded, Coded, Coded]:
    """Posts, annotators and labels of the votes on posts that more than one annotator voted on."""
    votes = list(votes)
    annotators = Counter(post for post, _ in {vote[:2] for vote in votes})
    shared = [vote for vote in votes if annotators[vote[0]] > 1]
    posts, voters, labels = (Coded.of(vote[column] for vote in shared) for column in range(3))
    return posts, voters, labels
