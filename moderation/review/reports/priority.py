"""Where reports put a post in the queue."""

from collections.abc import Sequence
from datetime import timedelta
from math import log2
from typing import Any

from django.db.models import Count

from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.review.models import Report
from moderation.scoring.results import OWN_REASONS, Routed

# Each doubling of the reports is worth this much waiting.
HEAD_START = timedelta(hours=12)
# Anyone can call a post a threat, so the category that a reporter names counts only this far.
CATEGORY_HOURS = 48


def needs_person(post: Post) -> bool:
    """Not if the post is gone, is being voted on, or people here have already judged this text."""
    if post.outcome == Outcome.REMOVED or post.hold_reason == HoldReason.DISPUTED:
        return False
    return post.queue_at is not None or not (post.label and post.label.origin in Label.BY_PEOPLE)


def queue_reported(post: Post, policy: Policy) -> None:
    """For a post that the caller is `changing`."""
    reports = Report.objects.filter(revision=post.current_id)
    counts = dict(reports.values_list("category").annotate(Count("pk")))
    hours = max((policy.categories[key].head_start for key in counts if key in policy.categories), default=0)
    # After an edit there may be none about the new text; the post still waits for those about the old.
    head_start = HEAD_START * log2(1 + max(sum(counts.values()), 1))
    head_start += timedelta(hours=min(hours, CATEGORY_HOURS))
    if post.hold_reason == HoldReason.SPOT_CHECK:
        post.hold_reason, post.held_at = "", None
    reason = HoldReason.REPORTED if post.hold_reason in OWN_REASONS else post.hold_reason
    states.queue(post, reason, policy, extra_head_start=head_start)


def requeue_reported(routed: Sequence[Routed], policy: Policy, **signal: Any) -> None:
    """A reported post gets the urgency of both, also if the report came while a decision stood."""
    reports = Report.objects.filter(revision__in=[each.post.current_id for each in routed])
    reported = set(reports.values_list("revision", flat=True).distinct())
    for post, *_ in routed:
        if post.hold_reason == HoldReason.REPORTED or (post.current_id in reported and needs_person(post)):
            queue_reported(post, policy)
