"""How the cascade turns its tiers' outputs into a score, and when a post has been read far enough."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.calibration import Calibration
from classifiers.transformer.engines import Reading
from classifiers.values import CATEGORIES

# The fast model's log-odds count this much beside a head's margin.
_FAST_SHARE = 0.5


class Survey(NamedTuple):
    """For some posts: the fast model's scores, whether each has a lexicon hit, and a margin per head."""

    fast_scores: NDArray[np.float64]
    has_hit: NDArray[np.bool_]
    margins: NDArray[np.float64]


class Exit(NamedTuple):
    """A head's calibration. A score outside the bounds is final."""

    slope: float = 1.0
    intercept: float = 0.0
    low: float = 0.0
    high: float = 1.0

    def scores(self, margins: ArrayLike) -> NDArray[np.float64]:
        return Calibration(self.slope, self.intercept).probabilities(margins)


class Rules(NamedTuple):
    exits: Sequence[Exit]
    threshold: float = 0.5
    # The fast model clears a post without a lexicon hit if it scores it below this.
    gate: float = 0.0
    # A word is marked from this probability on.
    evidence_threshold: float = 0.5
    # Added to the logits of `values.CATEGORIES`, so that a rare category is still chosen.
    category_shifts: Sequence[float] = (0.0,) * len(CATEGORIES)

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(**settings)._replace(exits=[Exit(**each) for each in settings["exits"]])

    def to_settings(self) -> dict[str, Any]:
        return self._asdict() | {"exits": [each._asdict() for each in self.exits]}

    def score(self, reading: Reading, fast_score: float) -> float:
        return float(self.exits[len(reading.outputs) - 1].scores(head_margins(reading, fast_score)[-1]))

    def is_settled(self, reading: Reading, fast_score: float) -> bool:
        bounds = self.exits[len(reading.outputs) - 1]
        return not bounds.low <= self.score(reading, fast_score) <= bounds.high

    def calibrated(
        self, margins: NDArray[np.float64], labels: ArrayLike, weights: ArrayLike | None = None
    ) -> Self:
        """`margins` has a row of `head_margins` for each of some posts that training has not seen."""
        fitted = [Calibration.fit(column, labels, weights) for column in margins.T]
        exits = [
            old._replace(slope=new.slope, intercept=new.intercept)
            for old, new in zip(self.exits, fitted, strict=True)
        ]
        return self._replace(exits=exits, threshold=fitted[-1].threshold)


def head_margins(reading: Reading, fast_score: float) -> NDArray[np.float64]:
    fast_score = min(max(fast_score, 0.01), 0.99)
    margins = np.array([outputs[0] for outputs in reading.outputs], dtype=np.float64)
    return margins + _FAST_SHARE * np.log(fast_score / (1 - fast_score))
