"""A moderator ends a dispute that the votes do not."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Forbidden, Refusal
from moderation.annotation.answers import Answer
from moderation.annotation.blindness import standing_votes
from moderation.annotation.disputes import unsettled
from moderation.annotation.models import Dispute
from moderation.annotation.settling import release, settle
from moderation.posts import states
from moderation.posts.models import Label, Policy


def split_disputes() -> QuerySet[Dispute]:
    return Dispute.objects.filter(status=Dispute.Status.SPLIT).order_by("reason", "pk")


def stalled_disputes() -> QuerySet[Dispute]:
    return Dispute.objects.filter(status=Dispute.Status.OPEN, stalled=True).order_by("reason", "pk")


def for_adjudicator(disputes: QuerySet[Dispute], moderator: User) -> QuerySet[Dispute]:
    """Nobody judges their own vote or decision, except an admin, so that someone always can."""
    if moderator.is_admin:
        return disputes
    voted = standing_votes().filter(user=moderator, dispute__isnull=False).values("dispute")
    decided = Label.objects.filter(created_by=moderator, pk__in=disputes.values("label"))
    return disputes.exclude(pk__in=voted).exclude(label__in=decided)


@action(Role.MODERATOR)
def adjudicate(moderator: User, dispute_id: int, version: int, answer: Answer, policy: Policy) -> Dispute:
    """`version` is the post's version as the moderator saw it."""
    if answer.offensive is None:
        raise Refusal(_("Choose a label, or withdraw the dispute."))
    with ending(moderator, dispute_id) as dispute:
        if dispute.post.version != version or dispute.is_outdated:
            raise Conflict(_("Not saved: the post changed while you were looking at it. Look at it again."))
        settle(dispute, answer, policy, moderator)
        dispute.note = answer.comment
    audit(moderator, "adjudicate", f"post {dispute.post_id}", dispute=dispute.pk)
    return dispute


@action(Role.MODERATOR)
def withdraw_dispute(moderator: User, dispute_id: int, policy: Policy) -> None:
    with ending(moderator, dispute_id) as dispute:
        dispute.close(Dispute.Status.WITHDRAWN)
        release(dispute.post, policy)
    audit(moderator, "withdraw_dispute", f"post {dispute.post_id}", dispute=dispute.pk)


@contextmanager
def ending(moderator: User, dispute_id: int) -> Iterator[Dispute]:
    """Yield the open dispute with its post locked, and save both."""
    wanted = unsettled().filter(pk=dispute_id)
    with states.changing(wanted.values_list("post", flat=True), "votes") as posts:
        dispute = wanted.first()
        if dispute is None or not posts:
            raise Conflict(_("Not saved: this dispute has already ended."))
        if not for_adjudicator(wanted, moderator).exists():
            raise Forbidden(_("You voted on this post or gave its label, so someone else ends the dispute."))
        (dispute.post,) = posts
        yield dispute
        dispute.save()
