"""Statistical sampling (section 4.1): keep rows by deviation, add the clean set, balance the classes."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifiers.hitachi.spool import Spool, SpooledTexts
from classifiers.hitachi.values import ALL_ROWS, PAPER_BOUNDS, Bounds, NoisyRow
from classifiers.recipes import MIN_EXAMPLES_PER_CLASS
from classifiers.values import Example, ModelError

OFFENSIVE_FROM = 0.5


class Sample(NamedTuple):
    """Training posts in random order."""

    texts: Sequence[str]
    y: NDArray[np.bool_]


class Pool:
    """The clean set and the noisy rows `within` some bounds, read in one pass, to draw samples from."""

    def __init__(self, rows: Iterable[NoisyRow], clean: Iterable[Example] = (), within: Bounds = ALL_ROWS):
        if not 0 <= within.low <= within.high:
            raise ModelError(f"The bounds {within} must be 0 or more, with the lower one first.")
        self._texts = Spool()
        labels, deviations = array("b"), array("d")
        low, high = within
        self.rows_read = 0
        for self.rows_read, (text, average, std) in enumerate(rows, start=1):
            if not (0 <= average <= 1 and 0 <= std <= 1):
                raise ModelError(
                    f"Post {self.rows_read} has the average {average:g} and the std {std:g}; "
                    "both must be from 0 to 1."
                )
            if low <= std <= high:
                self._texts.add(text)
                labels.append(average >= OFFENSIVE_FROM)
                deviations.append(std)
        for example in clean:
            self._texts.add(example.text)
            labels.append(example.offensive)
        self._labels = np.frombuffer(labels, dtype=np.bool_)
        self.deviations = np.frombuffer(deviations, dtype=np.float64)

    def within(self, bounds: Bounds) -> NDArray[np.bool_]:
        return (bounds.low <= self.deviations) & (self.deviations <= bounds.high)

    def sample(self, bounds: Bounds = PAPER_BOUNDS, seed: int = 0, most_posts: int | None = None) -> Sample:
        kept = np.ones(len(self._labels), dtype=np.bool_)
        kept[: len(self.deviations)] = self.within(bounds)
        offensive, harmless = np.flatnonzero(kept & self._labels), np.flatnonzero(kept & ~self._labels)
        size = min(len(offensive), len(harmless))
        if size < MIN_EXAMPLES_PER_CLASS:
            raise ModelError(
                f"Too few posts: of {self.rows_read:,} rows, those with a std in {bounds} give, with any "
                f"clean set, {len(offensive):,} offensive posts and {len(harmless):,} others. Training needs "
                f"at least {MIN_EXAMPLES_PER_CLASS} of each class. Widen the bounds or add rows."
            )
        if most_posts is not None:
            if most_posts < 2 * MIN_EXAMPLES_PER_CLASS:
                raise ModelError(
                    f"Training needs at least {2 * MIN_EXAMPLES_PER_CLASS} posts, not {most_posts}."
                )
            size = min(size, most_posts // 2)
        random = np.random.default_rng(seed)
        random.shuffle(offensive)
        random.shuffle(harmless)
        numbers = np.concatenate([offensive[:size], harmless[:size]])
        random.shuffle(numbers)
        return Sample(SpooledTexts(self._texts, numbers), self._labels[numbers])


def sample(
    rows: Iterable[NoisyRow], bounds: Bounds = PAPER_BOUNDS, clean: Iterable[Example] = (), seed: int = 0
) -> Sample:
    """The paper's three steps. `rows` is read once and never held in memory."""
    return Pool(rows, clean, within=bounds).sample(bounds, seed)
