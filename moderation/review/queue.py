"""Hands each queued post to one moderator at a time."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from moderation.accounts.audit import action
from moderation.accounts.models import Role, User
from moderation.posts.models import HoldReason, Policy, Post
from moderation.review.appeals.judges import barred_posts
from moderation.review.models import Decision, Skip
from moderation.review.spot_checks.sampling import BACK_OF_QUEUE

# Counting further would make every page slower on a large site.
COUNT_LIMIT = 10_000
# While other posts wait, a moderator gets one spot check after this many of them.
BETWEEN_SPOT_CHECKS = 9


def queued(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.filter(queue_at__isnull=False).order_by("queue_at")


def limited_count(posts: QuerySet[Post]) -> int:
    return posts.order_by().values("pk")[:COUNT_LIMIT].count()


def claimed_by_other(post: Post, moderator: User | None) -> bool:
    taken = post.claimed_until is not None and post.claimed_until > timezone.now()
    return taken and (moderator is None or post.claimed_by_id != moderator.pk)


@action(Role.MODERATOR)
def claim_next(moderator: User, posts: QuerySet[Post], policy: Policy) -> int | None:
    """The id of the post among `posts` that the moderator already has, else of the most urgent free one."""
    now = timezone.now()
    claim = {"claimed_by": moderator, "claimed_until": now + timedelta(minutes=policy.claim_minutes)}
    posts = posts.exclude(pk__in=barred_posts(moderator))
    own = Post.objects.filter(claimed_by=moderator)
    for pk in own.values_list("pk", flat=True):
        if queued(posts).filter(pk=pk).exists() and own.filter(pk=pk).update(**claim):
            return pk
        own.filter(pk=pk).update(claimed_by=None, claimed_until=None)

    skipped = Skip.objects.filter(post=OuterRef("pk"), moderator=moderator)
    free = Q(claimed_until=None) | Q(claimed_until__lte=now)
    candidates = queued(posts).filter(free, ~Exists(skipped)).values_list("pk", flat=True)
    spot_checks = [candidates.filter(queue_at__gte=BACK_OF_QUEUE)] if is_spot_check_due(moderator) else []
    for pool in (*spot_checks, candidates):
        while (candidate := pool.first()) is not None:
            # Of two moderators who found the same post, only one still finds it free.
            if queued(Post.objects.filter(free, pk=candidate)).update(**claim):
                return candidate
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
