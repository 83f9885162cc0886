"""Casting and correcting votes. Audit entries leave out the answer, as admins read them and may vote too."""

from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict
from moderation.annotation.answers import Answer
from moderation.annotation.blindness import has_seen, open_to
from moderation.annotation.counting import recount
from moderation.annotation.models import Claim, Dispute, Vote
from moderation.annotation.queue import claim
from moderation.annotation.settling import unsettle
from moderation.posts import states
from moderation.posts.models import Policy

Reason, Status = Dispute.Reason, Dispute.Status


@action(Role.ANNOTATOR)
def cast_vote(user: User, dispute_id: int, answer: Answer, policy: Policy) -> Vote:
    with states.changing(Dispute.objects.filter(pk=dispute_id).values_list("post", flat=True), "votes"):
        dispute = open_to(user).filter(pk=dispute_id).select_related("assignment").first()
        if dispute is None:
            raise Conflict(why_not(user, dispute_id))
        vote = Vote.objects.create(
            dispute=dispute,
            revision_id=dispute.revision_id,
            user=user,
            pool=pool_of(dispute),
            **answer._asdict(),
        )
    audit(user, "vote", f"post {dispute.post_id}", dispute=dispute.pk)
    recount([dispute.post_id], policy)
    Claim.objects.filter(user=user).delete()
    return vote


def pool_of(dispute: Dispute) -> Vote.Pool:
    if dispute.assignment:
        return Vote.Pool.RANDOM if dispute.assignment.is_random else Vote.Pool.ASSIGNED
    return Vote.Pool.RANDOM if dispute.reason == Reason.DOUBLE_CHECK else Vote.Pool.DISPUTED


def why_not(user: User, dispute_id: int) -> str:
    dispute = Dispute.objects.filter(pk=dispute_id).first()
    if dispute and has_seen(user, dispute.post_id):
        return _("Not counted: another page has shown you that post's score or label.")
    return _("Not counted: that post has changed, or no longer needs your vote.")


def last_vote(user: User) -> Vote | None:
    return Vote.objects.filter(user=user).order_by("pk").last()


@action(Role.ANNOTATOR)
def retract_vote(user: User, vote_id: int, policy: Policy) -> Vote:
    """Take the person's last vote back, with what it settled. Its post is their next."""
    own = Vote.objects.filter(pk=vote_id, user=user)
    with states.changing(own.values_list("revision__post", flat=True), "votes") as posts:
        vote = last_vote(user)
        if vote is None or vote.pk != vote_id or vote.retracted_at or vote.dispute is None:
            raise Conflict(_("You can correct only your last vote."))
        dispute = vote.dispute
        (dispute.post,) = posts
        if has_seen(user, dispute.post_id):
            raise Conflict(_("That vote stands, because you have since seen the post's score or labels."))
        if not can_reopen(dispute):
            raise Conflict(_("That vote stands, because the post has been decided or changed since."))
        if dispute.status == Status.AGREED:
            unsettle(dispute)
            dispute.save()
        own.update(retracted_at=timezone.now())
    audit(user, "retract_vote", f"post {dispute.post_id}", dispute=dispute.pk)
    recount([dispute.post_id], policy)
    claim(user, dispute.pk, policy)
    return vote


def can_reopen(dispute: Dispute) -> bool:
    if dispute.is_outdated or (dispute.assignment and dispute.assignment.stopped_at):
        return False
    if dispute.status == Status.AGREED:
        later = dispute.post.disputes.filter(pk__gt=dispute.pk)
        return dispute.post.label_id == dispute.settled_label_id and not later.exists()
    return dispute.closed_at is None
