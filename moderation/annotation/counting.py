"""Brings open disputes up to date with their votes, their posts and the people who could vote."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from moderation.accounts.audit import audit
from moderation.annotation.answers import agreed_answer
from moderation.annotation.blindness import standing_votes, voters_left
from moderation.annotation.disputes import open_disputes, unsettled
from moderation.annotation.models import Dispute, Vote
from moderation.annotation.settling import release, settle
from moderation.posts import states
from moderation.posts.bulk import update_rows
from moderation.posts.models import Policy
from moderation.posts.policy import current_policy

Reason, Status = Dispute.Reason, Dispute.Status

# Workers look at this many open disputes in each pause, however many there are.
BATCH = 500
PAUSE = timedelta(seconds=30)
# A moderator's dispute keeps its post waiting, so it counts as stalled after this time.
PATIENCE = timedelta(days=3)
CHANGING = ["status", "votes_missing", "stalled", "check_at", "closed_at", "settled_label", "replaced_label"]


def due_for_check() -> QuerySet[Dispute]:
    return unsettled().filter(check_at__lte=timezone.now()).order_by("check_at")


def check_due() -> None:
    post_ids = list(due_for_check().values_list("post", flat=True)[:BATCH])
    recount(post_ids, current_policy(), PAUSE * max(1, unsettled().count() / BATCH))


def recount(post_ids: Iterable[int], policy: Policy, pause: timedelta = PAUSE) -> None:
    with states.changing(post_ids, "votes") as locked:
        posts = {post.pk: post for post in locked}
        disputes = list(unsettled().filter(post__in=posts).select_related("assignment"))
        votes = defaultdict(list)
        for vote in standing_votes().filter(dispute__in=disputes):
            votes[vote.dispute_id].append(vote)
        left = voters_left(disputes)
        for dispute in disputes:
            dispute.post, dispute.check_at = posts[dispute.post_id], timezone.now() + pause
            if dispute.is_outdated:
                dispute.close(Status.OUTDATED)
            elif is_overtaken(dispute):
                dispute.close(Status.WITHDRAWN)
                release(dispute.post, policy)
            else:
                count(dispute, votes[dispute.pk], policy)
                dispute.stalled = dispute.status == Status.OPEN and is_stalled(dispute, left[dispute.pk])
        update_rows(disputes, CHANGING)
        for dispute in disputes:
            if dispute.status == Status.OUTDATED and dispute.assignment and not dispute.assignment.stopped_at:
                open_disputes(None, [dispute.post], Reason.ASSIGNED, dispute.assignment)


def is_overtaken(dispute: Dispute) -> bool:
    """Its assignment was stopped, or the label that it questioned is gone."""
    if dispute.reason == Reason.ASSIGNED:
        return dispute.assignment is not None and dispute.assignment.stopped_at is not None
    return dispute.reason != Reason.MODERATOR and dispute.label_id != dispute.post.label_id


def count(dispute: Dispute, votes: list[Vote], policy: Policy) -> None:
    """A "cannot tell" passes the post on, until as many have said so as votes are needed."""
    definite = [vote for vote in votes if vote.offensive is not None]
    dispute.votes_missing = max(dispute.votes_needed - len(definite), 0)
    if dispute.votes_missing:
        dispute.status = Status.SPLIT if len(votes) - len(definite) >= dispute.votes_needed else Status.OPEN
    elif answer := agreed_answer(definite):
        settle(dispute, answer, policy)
        audit(None, "settle_dispute", f"post {dispute.post_id}", dispute=dispute.pk)
    else:
        dispute.status = Status.SPLIT


def is_stalled(dispute: Dispute, voters: int) -> bool:
    overdue = dispute.reason == Reason.MODERATOR and dispute.opened_at < timezone.now() - PATIENCE
    return overdue or voters < dispute.votes_missing
