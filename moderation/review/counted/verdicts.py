"""Posts by their verdict, and by what people made of it."""

from collections import defaultdict

from django.db.models import Count, F, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Floor, Least, Left
from django.db.models.lookups import Exact, GreaterThanOrEqual

from classifiers.evaluation.values import Mistake
from moderation.annotation.agreement import VOTED_ON
from moderation.annotation.blindness import standing_votes
from moderation.annotation.models import Dispute, Vote
from moderation.posts.models import Label, Post, Revision
from moderation.review.spot_checks.rates import JUDGED, removed_automatically, without_imported_labels
from moderation.scoring.models import Hit, Prediction

STEPS = 100
STEPS_IN_BAND = 10
# The error types' rules read texts, so they take the newest mistakes and the start of each.
MOST_MISTAKES = 1000
MOST_CHARACTERS = 600


def score_step() -> Cast:
    """The score's hundredths, rounded down. Without the nudge, 0.29 would give 28."""
    return Cast(Floor(F("score") * STEPS + 1e-9), IntegerField())


def score_band() -> Least:
    return Least(score_step() / STEPS_IN_BAND, STEPS // STEPS_IN_BAND - 1)


def scored(posts: QuerySet[Post]) -> QuerySet[Post]:
    """Those whose way to a moderator depends on their verdict."""
    return without_imported_labels(posts.filter(score__isnull=False))


def scored_by(version_id: int) -> Exact:
    latest = Prediction.objects.filter(revision=OuterRef("revision")).order_by("-pk")
    return Exact(Subquery(latest.values("model_version")[:1]), version_id)


def held_by_term() -> Q:
    return Q(revision__in=Hit.objects.filter(always_flag=True).values("revision"))


def flagged_from(step: int) -> Q:
    return Q(GreaterThanOrEqual(score_step(), step)) | held_by_term()


def in_sample() -> Q:
    """The judged posts on which estimates rest: those that the queue takes in full, and the drawn ones."""
    return JUDGED & (Q(flagged=True) & ~removed_automatically() | Q(revision__spot_check__isnull=False))


def mistakes_by_type(posts: QuerySet[Post]) -> dict[tuple[str, bool], list[int]]:
    """The ids of the posts whose label contradicts their verdict, by error type and verdict."""
    from classifiers.evaluation.errors import error_type

    origins = set(Label.Origin) - {Label.Origin.SUGGESTED}
    wrong = posts.filter(label__origin__in=origins, label__offensive=~F("flagged"), erased_at=None)
    newest = list(wrong.order_by("-label").values_list("pk", flat=True)[:MOST_MISTAKES])
    rows = Post.objects.filter(pk__in=newest).values_list(
        "pk", Left("revision__text", MOST_CHARACTERS), "language", "score", "flagged"
    )
    found = defaultdict(list)
    for pk, *rest in rows:
        mistake = Mistake(str(pk), *rest)
        found[error_type(mistake), mistake.flagged].append(pk)
    return found


def rated_twice(pool: str) -> Q:
    """The posts that count towards a pool's agreement."""
    votes = standing_votes().filter(pool=pool, offensive__isnull=False)
    several = votes.values("revision").annotate(votes=Count("pk")).filter(votes__gt=1).values("revision")
    revisions = Q(pk__in=several)
    if pool == Vote.Pool.RANDOM:
        # Once its votes are in, a double-checked decision is one more opinion.
        checks = votes.filter(dispute__reason=Dispute.Reason.DOUBLE_CHECK, dispute__status__in=VOTED_ON)
        revisions |= Q(pk__in=checks.values("revision"))
    return Q(pk__in=Revision.objects.filter(revisions).values("post"))
