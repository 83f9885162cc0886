"""Draws the posts to spot-check. They keep their outcome, so the platform waits for nothing."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Any

from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Policy, Post
from moderation.review.models import SpotCheck
from moderation.scoring.results import Routed

# Spot checks sort behind every other post; the queue hands one out from here at regular turns.
BACK_OF_QUEUE = datetime(2200, 1, 1, tzinfo=UTC)
# With more than this many waiting, the chance of being drawn falls in proportion.
ROOM = 100


def sample_unflagged(routed: Sequence[Routed], policy: Policy, **signal: Any) -> None:
    """Each text has one chance: with the first verdict that lets it pass."""
    passed = [each.post for each in routed if each.post.flagged is False and each.was_flagged is not False]
    unjudged = [post for post in passed if not post.label or post.label.origin != Label.Origin.IMPORTED]
    draw(unjudged, policy.spot_check_share, policy)


def draw(posts: Sequence[Post], share: float, policy: Policy) -> None:
    """From posts that the caller is `changing`."""
    candidates = [(post, lot) for post in posts if (lot := lot_of(post)) < share]
    if not candidates:
        return
    waiting = Post.objects.filter(queue_at__gte=BACK_OF_QUEUE).count()
    checks = []
    for post, lot in candidates:
        probability = share * ROOM / max(waiting, ROOM)
        if lot >= probability:
            continue
        checks.append(SpotCheck(revision_id=post.current_id, probability=probability))
        # One that a person sees anyway is part of the sample all the same.
        if not post.hold_reason and not post.judgement:
            states.queue(post, HoldReason.SPOT_CHECK, policy)
            # In random order, so that however many get done, they are a random sample too.
            post.queue_at = BACK_OF_QUEUE + timedelta(days=lot / probability)
            waiting += 1
    SpotCheck.objects.bulk_create(checks, ignore_conflicts=True)


def lot_of(post: Post) -> float:
    """A number from 0 to 1 that has nothing to do with what the post says, and is the same on a retry."""
    digest = blake2b(f"{post.source}\n{post.external_id}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
