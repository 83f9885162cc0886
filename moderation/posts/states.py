"""The one way to change stored posts: locked, versioned, and with an event for each new outcome."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from moderation.posts.bulk import update_rows
from moderation.posts.models import HoldReason, Outcome, OutcomeEvent, Policy, Post, Revision
from moderation.posts.prepared import Prepared

# What a moderator's decision rests on.
SEEN = {"revision_id", "label_id", "outcome", "hold_reason", "flagged", "predicted_category", "erased_at"}
FIELDS = [field.attname for field in Post._meta.concrete_fields]
# Locking in one order rules out deadlocks.
LOCKED = Prepared(lambda ids: Post.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))

# A score of 1 is as urgent as a score of 0 that has waited this long.
FULL_SCORE_HEAD_START = timedelta(hours=12)


@contextmanager
def changing(post_ids: Iterable[int], cause: str) -> Iterator[list[Post]]:
    """Lock the posts and yield them. What the block changes on them is saved when it ends."""
    with transaction.atomic(savepoint=False):
        posts = LOCKED.objects(list(post_ids))
        before = [dict(vars(post)) for post in posts]
        yield posts

        changed, names, events = [], {"version"}, []
        for post, old in zip(posts, before, strict=True):
            if post.erased_at:
                # Whatever the block wanted of it, there is nothing left to read.
                close(post, old["outcome"])
                post.scoring_due_at, post.scoring_attempts = None, 0
            announced = vars(post).pop("announced", "")
            differing = {name for name in FIELDS if getattr(post, name) != old[name]}
            if differing or announced:
                post.version += bool(differing & SEEN or announced)
                changed.append(post)
                names |= differing
            if "outcome" in differing or announced:
                events.append(
                    OutcomeEvent(
                        post_id=post.pk,
                        revision_id=post.current_id,
                        outcome=post.outcome,
                        previous=old["outcome"],
                        cause=announced or cause,
                    )
                )
        update_rows(changed, sorted(names))
        OutcomeEvent.objects.bulk_create(events)


def announce(post: Post, cause: str) -> None:
    """Have `changing` write an event with this cause, even if the outcome stays the same."""
    vars(post)["announced"] = cause


def queue(
    post: Post,
    reason: str,
    policy: Policy,
    since: datetime | None = None,
    extra_head_start: timedelta = timedelta(),
) -> None:
    """Put the post before the moderators, leaving its outcome as it is."""
    category = policy.categories.get(post.predicted_category) if post.flagged else None
    head_start = FULL_SCORE_HEAD_START * (post.score or 0) + timedelta(
        hours=category.head_start if category else 0
    )
    post.hold_reason = reason
    post.held_at = since or post.held_at or timezone.now()
    post.queue_at = post.held_at - head_start - extra_head_start


def hold(post: Post, reason: str, policy: Policy) -> None:
    post.outcome = Outcome.HELD
    queue(post, reason, policy)


def close(post: Post, outcome: str) -> None:
    """Give the post an outcome that needs nobody, and take it out of the queue."""
    post.outcome, post.hold_reason = outcome, ""
    post.held_at = post.queue_at = post.claimed_by = post.claimed_until = None


def rescore(post: Post) -> None:
    post.scoring_due_at, post.scoring_attempts = timezone.now(), 0


def catch_up(post: Post) -> None:
    """Verdicts and reports pass a post by while people have it. Scoring it again applies both."""
    if post.outcome not in (Outcome.HELD, Outcome.REMOVED):
        rescore(post)


def reopen(post: Post, revision: Revision) -> None:
    """Make an edit the post's text. Score and label were about the old text, and stay with that."""
    # An edit must not slip past the people who removed the post or were about to judge it.
    needs_person = post.outcome == Outcome.REMOVED or post.hold_reason in {
        HoldReason.EDITED,
        HoldReason.DISPUTED,
        HoldReason.APPEALED,
        HoldReason.REQUESTED,
        HoldReason.SETTLED,
    }
    reported = post.hold_reason == HoldReason.REPORTED
    close(post, Outcome.PENDING)
    post.hold_reason = HoldReason.EDITED if needs_person else HoldReason.REPORTED if reported else ""
    post.revision, post.label = revision, None
    post.score, post.flagged, post.predicted_category = None, None, ""
    if not post.language_given:
        post.language = ""
    rescore(post)
