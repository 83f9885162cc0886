"""The sample moderators' decisions, dated in the past."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle

from django.utils import timezone

from classifiers.evaluation.errors import error_type
from classifiers.evaluation.values import Mistake
from moderation.accounts.models import User
from moderation.posts.models import Label, Policy, Post
from moderation.review.choices import DISPUTE, NOT_OFFENSIVE, RELABEL, Choice
from moderation.review.decisions import decide
from moderation.review.models import Decision
from moderation.review.spot_checks.sampling import BACK_OF_QUEUE

WAITS = [timedelta(minutes=minutes) for minutes in (12, 95, 40, 420, 150, 25, 1700, 200, 700, 55, 4700)]
# The newcomer gets the posts of the last days, and some older ones.
RECENT, LEFT_EVERY = timedelta(days=2), 6
# Sample moderators err too, which gives doubts and appeals something to find.
SLIP_EVERY, DISPUTE_EVERY = 7, 23
NOTE = "A sample decision."


def work_queue(
    posts: Sequence[Post], expected: dict[int, str], moderators: list[User], policy: Policy
) -> None:
    now = timezone.now()
    for number, (post, moderator, wait) in enumerate(zip(posts, cycle(moderators), cycle(WAITS)), 1):
        if number % LEFT_EVERY == 0 or post.posted_at + max(wait, RECENT) > now or post.flagged is None:
            continue
        category = expected.get(post.pk, "NOT")
        offensive = category in {each.key for each in policy.offered_categories}
        if post.flagged and number % SLIP_EVERY == 0:
            offensive = False
        name = RELABEL + category if offensive else NOT_OFFENSIVE
        if post.flagged and number % DISPUTE_EVERY == 0:
            choice = Choice(DISPUTE, note=NOTE)
        else:
            choice = Choice(name, reason=reason_for(post) if offensive != post.flagged else "", note=NOTE)
        decide_at(post.posted_at + wait, moderator, post.pk, choice, policy)


def reason_for(post: Post) -> str:
    found = error_type(Mistake("", post.current.text, post.language, 0.5, bool(post.flagged)))
    return found if found in Decision.Reason.values else Decision.Reason.OTHER


def decide_at(moment: datetime, moderator: User, post_id: int, choice: Choice, policy: Policy) -> None:
    start, post = timezone.now(), Post.objects.get(pk=post_id)
    decision = decide(moderator, post_id, post.version, choice, policy)
    Decision.objects.filter(pk=decision.pk).update(created_at=moment)
    Label.objects.filter(revision=decision.revision_id, created_at__gte=start).update(created_at=moment)
    post.events.filter(at__gte=start).update(at=moment)
    post.disputes.filter(opened_at__gte=start).update(opened_at=moment)


def date_wait(post: Post, since: datetime) -> None:
    """For a post that the caller is `changing`. A spot check keeps its place at the back."""
    if post.queue_at and post.held_at:
        if post.queue_at < BACK_OF_QUEUE:
            post.queue_at -= post.held_at - since
        post.held_at = since
