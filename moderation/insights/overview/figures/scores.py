"""Calibration, and what each threshold would do. Both weigh judged posts as the error rates do."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import BooleanField, Count, DateField, ExpressionWrapper, QuerySet, Sum
from django.db.models.functions import Cast

from classifiers.quality.rates import Estimate, Judged, Stratum, positive_share
from moderation.posts.models import Policy, Post
from moderation.review.counted import verdicts
from moderation.review.counted.verdicts import STEPS, STEPS_IN_BAND
from moderation.review.spot_checks.rates import JUDGED, OFFENSIVE, removed_automatically


class Cell(NamedTuple):
    """Posts that are alike in their score and in their way to a moderator."""

    step: int
    flagged: bool
    category: str
    automatic: bool
    by_term: bool
    # The chance with which they were drawn for a spot check; None if they were not.
    probability: float | None
    posts: int
    judged: int
    offensive: int
    score_sum: float

    @property
    def band(self) -> int:
        return min(self.step, STEPS - 1) // STEPS_IN_BAND

    def passes(self, step: int) -> bool:
        return self.step < step and not self.by_term


def scores(posts: QuerySet[Post], policy: Policy) -> dict[str, Any]:
    posts = verdicts.scored(posts).order_by()
    cells = cells_of(posts)
    return {
        "days": posts.values_list(Cast("posted_at", DateField())).distinct().count(),
        "posts": sum(cell.posts for cell in cells),
        "reviewed": sum(cell.posts for cell in cells if cell.flagged and not cell.automatic),
        "calibration": calibration(cells),
        "thresholds": [at_threshold(cells, step) for step in range(STEPS + 1)],
    }


def cells_of(posts: QuerySet[Post]) -> list[Cell]:
    """One pass over the posts serves every threshold."""
    rows = posts.values_list(
        verdicts.score_step(),
        "flagged",
        "predicted_category",
        ExpressionWrapper(removed_automatically(), BooleanField()),
        ExpressionWrapper(verdicts.held_by_term(), BooleanField()),
        "revision__spot_check__probability",
    ).annotate(
        posts=Count("pk"),
        judged=Count("pk", filter=JUDGED),
        offensive=Count("pk", filter=JUDGED & OFFENSIVE),
        score_sum=Sum("score"),
    )
    return list(map(Cell._make, rows))


def offensive_share(cells: Sequence[Cell], counts: Callable[[Cell], bool] = bool) -> Estimate | None:
    """The share of these posts that are offensive and in a cell that `counts`."""
    sizes: dict[object, int] = defaultdict(int)
    samples: dict[object, list[Judged]] = defaultdict(list)
    for cell in cells:
        queued = cell.flagged and not cell.automatic
        stratum = (cell.category, cell.band) if queued else cell.flagged
        sizes[stratum] += cell.posts
        if cell.judged and (chance := 1 if queued else cell.probability):
            samples[stratum].append(Judged(chance, cell.judged, cell.offensive * counts(cell)))
    return positive_share([Stratum(size, samples[stratum]) for stratum, size in sizes.items()])


def calibration(cells: Sequence[Cell]) -> list[dict[str, Any]]:
    bands = []
    for band in sorted({cell.band for cell in cells}):
        own = [cell for cell in cells if cell.band == band]
        if share := offensive_share(own):
            posts = sum(cell.posts for cell in own)
            mean = sum(cell.score_sum for cell in own) / posts
            bands.append({"band": band, "posts": posts, "mean": mean, "share": share._asdict()})
    return bands


def at_threshold(cells: Sequence[Cell], step: int) -> dict[str, Any]:
    """`missed` is a number of posts with its interval, or None if the sample for it is lacking."""
    reviewed = sum(cell.posts for cell in cells if not cell.passes(step) and not cell.automatic)
    missed = [0.0, 0.0, 0.0]
    for flagged in (False, True):
        own = [cell for cell in cells if cell.flagged == flagged]
        if passing := sum(cell.posts for cell in own if cell.passes(step)):
            share = offensive_share(own, lambda cell: cell.passes(step))
            if share is None:
                return {"reviewed": reviewed, "missed": None}
            size = sum(cell.posts for cell in own)
            missed = [total + min(size * part, passing) for total, part in zip(missed, share, strict=False)]
    return {"reviewed": reviewed, "missed": missed}
