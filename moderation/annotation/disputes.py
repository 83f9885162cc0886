"""Opening and withdrawing disputes, as steps of the actions that call them with their posts locked."""

from collections.abc import Sequence

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from moderation.accounts.models import User
from moderation.annotation.blindness import note_seen
from moderation.annotation.models import Assignment, Dispute, Vote
from moderation.posts.models import Post
from moderation.posts.policy import current_policy

Reason, Status = Dispute.Reason, Dispute.Status


def unsettled() -> QuerySet[Dispute]:
    return Dispute.objects.filter(closed_at=None)


def open_disputes(
    actor: User | None,
    posts: Sequence[Post],
    reason: int = Reason.MODERATOR,
    assignment: Assignment | None = None,
) -> int:
    """Returns how many are new. A post has one open dispute; a moderator's takes over one that it finds."""
    posts = [post for post in posts if not post.erased_at]
    if not posts:
        return 0
    if actor:
        note_seen(actor, [post.pk for post in posts])
    existing = unsettled().filter(post__in=posts)
    outdated = existing.exclude(revision=F("post__revision"))
    # An assignment follows its post to the edited text.
    inherited = dict(outdated.values_list("post", "assignment"))
    if inherited:
        outdated.update(status=Status.OUTDATED, closed_at=timezone.now(), stalled=False)
    taken = set(existing.values_list("post", flat=True))
    if taken and reason == Reason.MODERATOR:
        existing.update(reason=reason, check_at=timezone.now())

    needed = (assignment or current_policy()).votes_needed
    new = Dispute.objects.bulk_create(
        Dispute(
            post=post,
            revision_id=post.current_id,
            label_id=post.label_id,
            reason=reason,
            assignment_id=assignment.pk if assignment else inherited.get(post.pk),
            votes_needed=needed,
            votes_missing=needed,
        )
        for post in posts
        if post.pk not in taken
    )
    # Nobody votes twice, so the votes of a withdrawn dispute count in the next one.
    orphans = Vote.objects.filter(
        revision__in=[dispute.revision_id for dispute in new], dispute__status=Status.WITHDRAWN
    )
    orphans.update(dispute=Subquery(unsettled().filter(revision=OuterRef("revision")).values("pk")))
    return len(new)


def withdraw_disputes(posts: Sequence[Post]) -> None:
    """Moderators no longer wait for these posts' votes. A running assignment still does."""
    if posts:
        disputes = unsettled().filter(post__in=posts)
        disputes.filter(assignment__isnull=False, assignment__stopped_at=None).update(reason=Reason.ASSIGNED)
        withdraw(disputes.filter(reason=Reason.MODERATOR))


def withdraw(disputes: QuerySet[Dispute]) -> int:
    return disputes.update(status=Status.WITHDRAWN, closed_at=timezone.now(), stalled=False)
