"""A settled label becomes the post's label. It never changes an outcome: that takes a moderator."""

from moderation.accounts.models import User
from moderation.annotation.answers import Answer
from moderation.annotation.models import Dispute
from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.posts.policy import outcome_for


def settle(dispute: Dispute, answer: Answer, policy: Policy, adjudicator: User | None = None) -> None:
    """The caller is `changing` `dispute.post`, and saves the dispute."""
    post, old = dispute.post, dispute.post.label
    label = Label(
        revision_id=dispute.revision_id,
        offensive=bool(answer.offensive),
        origin=Label.Origin.VOTED,
        created_by=adjudicator,
    )
    if label.offensive:
        # A plain "offensive" does not contradict the details that the old label gave.
        label.category = answer.category or (old.category if old else "")
        label.target = answer.target or (old.target if old else "")
    label.save()
    dispute.close(Dispute.Status.ADJUDICATED if adjudicator else Dispute.Status.AGREED)
    dispute.settled_label, dispute.replaced_label, post.label = label, old, label

    if post.hold_reason not in ("", HoldReason.DISPUTED, HoldReason.SETTLED):
        # A moderator is going to see the post anyway.
        return
    if not calls_for_change(post, old, label, policy):
        states.close(post, post.outcome)
    elif post.outcome == Outcome.PENDING:
        post.hold_reason = HoldReason.SETTLED
    else:
        states.queue(post, HoldReason.SETTLED, policy)


def calls_for_change(post: Post, old: Label | None, new: Label, policy: Policy) -> bool:
    wanted = outcome_for(new, policy)
    if post.outcome == Outcome.HELD:
        return True
    # A post that was imported as offensive stays up, and votes that confirm its label are no news.
    confirms_import = old and old.origin == Label.Origin.IMPORTED and outcome_for(old, policy) == wanted
    return not confirms_import and (wanted == Outcome.REMOVED) != (post.outcome == Outcome.REMOVED)


def unsettle(dispute: Dispute) -> None:
    """Reverse `settle`, for a corrected vote. The settled label stays in the post's history."""
    post = dispute.post
    post.label_id = dispute.replaced_label_id
    if post.hold_reason in ("", HoldReason.SETTLED):
        if dispute.reason == Dispute.Reason.MODERATOR:
            states.close(post, post.outcome)
            post.hold_reason = HoldReason.DISPUTED
        elif post.outcome == Outcome.HELD:
            # Only a moderator's dispute is sure to hand its post back.
            post.hold_reason = HoldReason.REQUESTED
        else:
            states.close(post, post.outcome)
            states.catch_up(post)
    dispute.status, dispute.closed_at = Dispute.Status.OPEN, None
    dispute.settled_label = dispute.replaced_label = None


def release(post: Post, policy: Policy) -> None:
    """No votes are coming, so a post that was held for them goes back to the moderators."""
    if post.hold_reason == HoldReason.DISPUTED:
        post.hold_reason = ""
        if post.outcome == Outcome.HELD:
            states.queue(post, HoldReason.REQUESTED, policy)
        elif (label := post.label) and label.origin == Label.Origin.VOTED:
            if calls_for_change(post, None, label, policy):
                states.queue(post, HoldReason.SETTLED, policy)
        else:
            states.catch_up(post)
