"""Error rates from posts that had unequal chances of being judged, with 95% intervals."""

from collections.abc import Sequence
from math import exp, hypot, log
from typing import NamedTuple

_TAIL = 0.025


class Judged(NamedTuple):
    """Posts that had the same chance of being judged."""

    probability: float
    posts: int
    positives: int


class Stratum(NamedTuple):
    """`size` posts, of which those in `judged` are a random sample."""

    size: int
    judged: Sequence[Judged]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    judged: int

    def complement(self) -> "Estimate":
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low, self.judged)


def positive_share(strata: Sequence[Stratum]) -> Estimate | None:
    """None if nothing was judged. Strata without a judged post could be anything, and widen the interval.

    Each post is weighted by the inverse of its chance, scaled to its stratum's size. The interval is
    Clopper and Pearson's at Kish's effective sample size, which holds up when positives are rare.
    """
    seen = [stratum for stratum in strata if any(group.posts for group in stratum.judged)]
    if not seen:
        return None
    size = sum(stratum.size for stratum in seen)
    share = squares = 0.0
    for stratum in seen:
        scale = stratum.size / size / sum(group.posts / group.probability for group in stratum.judged)
        share += sum(group.positives * scale / group.probability for group in stratum.judged)
        squares += sum(group.posts * (scale / group.probability) ** 2 for group in stratum.judged)
    share = min(share, 1.0)
    low, high = _exact_interval(share, 1 / squares)
    known = size / sum(stratum.size for stratum in strata)
    judged = sum(group.posts for stratum in seen for group in stratum.judged)
    return Estimate(share, low * known, high * known + (1 - known), judged)


def _exact_interval(share: float, size: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    positives, negatives = share * size, (1 - share) * size
    low = float(betaincinv(positives, negatives + 1, _TAIL)) if positives else 0.0
    high = float(betaincinv(positives + 1, negatives, 1 - _TAIL)) if negatives else 1.0
    return min(low, share), max(high, share)


def recall(precision: Estimate, flagged: int, missed: Estimate, unflagged: int) -> Estimate | None:
    """The flagged share of all positives. None if neither sample held a positive."""
    found, lost = (
        [rate * size for rate in each[:3]] for each, size in ((precision, flagged), (missed, unflagged))
    )
    if not found[0] + lost[0]:
        return None
    value = found[0] / (found[0] + lost[0])
    if found[1] and lost[1]:
        # The two samples are independent, so their margins add in squares on the log scale.
        odds = lost[0] / found[0]
        low = 1 / (1 + odds * exp(hypot(log(lost[2] / lost[0]), log(found[0] / found[1]))))
        high = 1 / (1 + odds / exp(hypot(log(lost[0] / lost[1]), log(found[2] / found[0]))))
    else:
        low, high = found[1] / (found[1] + lost[2]), found[2] / (found[2] + lost[1])
    return Estimate(value, low, high, precision.judged + missed.judged)
