"""How much the site wrongly flags and how much it misses, judged by its own people."""

from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Floor

from classifiers.quality.rates import Estimate, Judged, Stratum, positive_share, recall
from moderation.posts.models import Label, Post
from moderation.review.models import Decision

JUDGED = Q(label__origin__in=Label.BY_PEOPLE)
OFFENSIVE = Q(label__offensive=True)
SCORE_BANDS = 10


class ErrorRates(NamedTuple):
    """An estimate is None until people have judged some of the posts that it needs."""

    flagged: int
    unflagged: int
    # The share of flagged posts that are offensive, and that of unflagged posts.
    precision: Estimate | None
    missed: Estimate | None
    recall: Estimate | None

    @property
    def wrongly_flagged(self) -> Estimate | None:
        return self.precision.complement() if self.precision else None


def error_rates(posts: QuerySet[Post]) -> ErrorRates:
    """`posts` must hold no post twice. Those that came with a label are left out: nobody here judges them."""
    posts = without_imported_labels(posts)
    flagged, unflagged = flagged_strata(posts), spot_checked(posts.filter(flagged=False))
    precision, missed = positive_share(flagged), positive_share([unflagged])
    size = sum(stratum.size for stratum in flagged)
    found = recall(precision, size, missed, unflagged.size) if precision and missed else None
    return ErrorRates(size, unflagged.size, precision, missed, found)


def without_imported_labels(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.exclude(revision__in=Label.objects.filter(origin=Label.Origin.IMPORTED).values("revision"))


def removed_automatically() -> Q:
    return Q(revision__in=Decision.objects.filter(kind=Decision.Kind.AUTOMATIC).values("revision"))


def flagged_strata(posts: QuerySet[Post], positive: Q = OFFENSIVE) -> list[Stratum]:
    """The queue is ordered by category and score, so a backlog is only like the decided posts of its band."""
    flagged = posts.filter(flagged=True).order_by()
    bands = flagged.exclude(removed_automatically()).values_list(
        "predicted_category", Floor(F("score") * SCORE_BANDS)
    )
    counts = bands.annotate(
        size=Count("pk"), judged=Count("pk", filter=JUDGED), positives=Count("pk", filter=JUDGED & positive)
    )
    strata = [Stratum(size, [Judged(1, judged, positives)]) for *_, size, judged, positives in counts]
    return [*strata, spot_checked(flagged.filter(removed_automatically()), positive)]


def spot_checked(posts: QuerySet[Post], positive: Q = OFFENSIVE) -> Stratum:
    """Only drawn posts count: those judged after a report or an appeal are far likelier to be mistakes."""
    drawn = posts.filter(JUDGED, revision__spot_check__isnull=False).order_by()
    groups = drawn.values_list("revision__spot_check__probability").annotate(
        judged=Count("pk"), positives=Count("pk", filter=positive)
    )
    return Stratum(posts.count(), [Judged(*group) for group in groups])
