"""Hands each queued post to one moderator at a time."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from moderation.accounts.audit import action
from moderation.accounts.models import Role, User
from moderation.posts.models import HoldReason, Policy, Post
from moderation.review.finding import Condition, Order, find_posts, line_up, unindexed
from moderation.review.models import Decision, Skip
from moderation.review.spot_checks.sampling import BACK_OF_QUEUE

QUEUE_ORDER = Order("queue_at")
# Counting further would make every page slower on a large site.
COUNT_LIMIT, NARROWED_COUNT_LIMIT = 10_000, 50
# While other posts wait, a moderator gets one spot check after this many of them.
BETWEEN_SPOT_CHECKS = 9


def queued(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.filter(queue_at__isnull=False).order_by("queue_at")


def limited_count(posts: QuerySet[Post]) -> int:
    return posts.values("pk")[:COUNT_LIMIT].count()


def count_waiting(conditions: Sequence[Condition], barred: Sequence[int]) -> tuple[int, bool]:
    """How many queued posts meet the conditions, and whether there may be more than were counted."""
    line, others = line_up(conditions, QUEUE_ORDER)
    if not others:
        count = limited_count(line.exclude(pk__in=barred) if barred else line)
        return count, count == COUNT_LIMIT
    count = len(find_posts([Condition(~Q(pk__in=barred)), *conditions], QUEUE_ORDER, NARROWED_COUNT_LIMIT))
    return count, count == NARROWED_COUNT_LIMIT


def claimed_by_other(post: Post, moderator: User | None) -> bool:
    taken = post.claimed_until is not None and post.claimed_until > timezone.now()
    return taken and (moderator is None or post.claimed_by_id != moderator.pk)


@action(Role.MODERATOR)
def claim_next(
    moderator: User, conditions: Sequence[Condition], barred: Sequence[int], policy: Policy
) -> int | None:
    """The id of the matching post that the moderator already has, else of the most urgent free one."""
    now = timezone.now()
    claim = {"claimed_by": moderator, "claimed_until": now + timedelta(minutes=policy.claim_minutes)}
    allowed = ~Q(pk__in=barred) & Q(queue_at__isnull=False)
    own = Post.objects.filter(claimed_by=moderator)
    for pk in own.values_list("pk", flat=True):
        fitting = own.filter(unindexed(allowed, *(each.check for each in conditions)), pk=pk)
        if fitting.exists() and own.filter(pk=pk).update(**claim):
            return pk
        own.filter(pk=pk).update(claimed_by=None, claimed_until=None)

    free = Q(claimed_until=None) | Q(claimed_until__lte=now)
    skipped = Skip.objects.filter(post=OuterRef("pk"), moderator=moderator)
    candidates = [*conditions, Condition(allowed & free & ~Exists(skipped))]
    spot_checks = [*candidates, Condition(Q(queue_at__gte=BACK_OF_QUEUE), column="queue_at")]
    for pool in [spot_checks, candidates] if is_spot_check_due(moderator) else [candidates]:
        while found := find_posts(pool, QUEUE_ORDER, 1):
            # Of two moderators who found the same post, only one still finds it free.
            if Post.objects.filter(free, pk=found[0], queue_at__isnull=False).update(**claim):
                return found[0]
    return None


def is_spot_check_due(moderator: User) -> bool:
    latest = Decision.objects.filter(moderator=moderator).order_by("-pk")[:BETWEEN_SPOT_CHECKS]
    reasons = list(latest.values_list("hold_reason", flat=True))
    return len(reasons) == BETWEEN_SPOT_CHECKS and HoldReason.SPOT_CHECK not in reasons


@action(Role.MODERATOR)
def skip(moderator: User, post_id: int) -> None:
    if queued(Post.objects.filter(pk=post_id)).exists():
        Skip.objects.get_or_create(post_id=post_id, moderator=moderator)
    Post.objects.filter(pk=post_id, claimed_by=moderator).update(claimed_by=None, claimed_until=None)


@action(Role.MODERATOR)
def forget_skips(moderator: User) -> None:
    Skip.objects.filter(moderator=moderator).delete()
