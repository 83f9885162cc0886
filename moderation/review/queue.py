"""Hands each queued post to one moderator at a time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from moderation.accounts.audit import action
from moderation.accounts.models import Role, User
from moderation.posts.models import HoldReason, Policy, Post
from moderation.posts.prepared import Prepared
from moderation.review.finding import PLANNED, Condition, Order, find_posts, line_up, unindexed
from moderation.review.models import Decision, Skip
from moderation.review.spot_checks.sampling import BACK_OF_QUEUE

QUEUE_ORDER = Order("queue_at")
FRONT_OF_QUEUE = datetime(1000, 1, 1, tzinfo=UTC)
# Counting further would make every page slower on a large site.
COUNT_LIMIT, NARROWED_COUNT_LIMIT = 10_000, 50
# While other posts wait, a moderator gets one spot check after this many of them.
BETWEEN_SPOT_CHECKS = 9


def queued(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.filter(queue_at__isnull=False).order_by("queue_at", "id")


def unclaimed(now: datetime) -> Q:
    return Q(claimed_until=None) | Q(claimed_until__lte=now)


def open_to(moderator_id: int, now: datetime) -> Q:
    return unclaimed(now) & ~Q(Exists(Skip.objects.filter(post=OuterRef("pk"), moderator=moderator_id)))


QUEUED = Prepared(lambda: queued(Post.objects.all()).values_list("pk")[:COUNT_LIMIT])
CLAIMED = Prepared(lambda moderator: Post.objects.filter(claimed_by=moderator).values_list("pk"))
MOST_URGENT = Prepared(
    lambda moderator, now, since: (
        queued(Post.objects.filter(queue_at__gte=since))
        .filter(unindexed(open_to(moderator, now)))
        .values_list("pk")[:1]
    )
)
LATEST_REASONS = Prepared(
    lambda moderator: (
        Decision.objects.filter(moderator=moderator)
        .order_by("-pk")
        .values_list("hold_reason")[:BETWEEN_SPOT_CHECKS]
    )
)


def leaving_out(barred: Sequence[int]) -> list[Condition]:
    return [Condition(~Q(pk__in=barred), column=PLANNED)] if barred else []


def limited_count(posts: QuerySet[Post]) -> int:
    return posts.values("pk")[:COUNT_LIMIT].count()


def count_waiting(conditions: Sequence[Condition]) -> tuple[int, bool]:
    """How many queued posts meet the conditions, and whether there may be more than were counted."""
    if not conditions:
        count, limit = QUEUED.count(), COUNT_LIMIT
    else:
        line, others = line_up(conditions, QUEUE_ORDER)
        limit = NARROWED_COUNT_LIMIT if others else COUNT_LIMIT
        count = len(find_posts(conditions, QUEUE_ORDER, limit)) if others else limited_count(line)
    return count, count == limit


def claimed_by_other(post: Post, moderator: User | None) -> bool:
    taken = post.claimed_until is not None and post.claimed_until > timezone.now()
    return taken and (moderator is None or post.claimed_by_id != moderator.pk)


@action(Role.MODERATOR)
def claim_next(moderator: User, conditions: Sequence[Condition], policy: Policy) -> int | None:
    """The id of the matching post that the moderator already has, else of the most urgent free one."""
    now = timezone.now()
    claim = {"claimed_by": moderator, "claimed_until": now + timedelta(minutes=policy.claim_minutes)}
    for pk in CLAIMED.column(moderator.pk):
        own = Post.objects.filter(claimed_by=moderator, pk=pk)
        fitting = own.filter(unindexed(QUEUE_ORDER.present, *(each.check for each in conditions)))
        if fitting.exists() and own.update(**claim):
            return pk
        own.update(claimed_by=None, claimed_until=None)

    for since in [BACK_OF_QUEUE, FRONT_OF_QUEUE] if is_spot_check_due(moderator) else [FRONT_OF_QUEUE]:
        while found := most_urgent(moderator, conditions, since, now):
            # Of two moderators who found the same post, only one still finds it free.
            if Post.objects.filter(unclaimed(now), QUEUE_ORDER.present, pk=found[0]).update(**claim):
                return found[0]
    return None


def most_urgent(
    moderator: User, conditions: Sequence[Condition], since: datetime, now: datetime
) -> list[int]:
    if not conditions:
        return MOST_URGENT.column(moderator.pk, now, since)
    further = [Condition(Q(queue_at__gte=since), column="queue_at"), Condition(open_to(moderator.pk, now))]
    return find_posts([*conditions, *further], QUEUE_ORDER, 1)


def is_spot_check_due(moderator: User) -> bool:
    reasons = LATEST_REASONS.column(moderator.pk)
    return len(reasons) == BETWEEN_SPOT_CHECKS and HoldReason.SPOT_CHECK not in reasons


@action(Role.MODERATOR)
def skip(moderator: User, post_id: int) -> None:
    if queued(Post.objects.filter(pk=post_id)).exists():
        Skip.objects.get_or_create(post_id=post_id, moderator=moderator)
    Post.objects.filter(pk=post_id, claimed_by=moderator).update(claimed_by=None, claimed_until=None)


@action(Role.MODERATOR)
def forget_skips(moderator: User) -> None:
    Skip.objects.filter(moderator=moderator).delete()
