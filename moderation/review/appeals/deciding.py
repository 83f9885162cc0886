"""An appeal's result: a label for the text as it was decided, a decision, and word to the platform."""

from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.models import User
from moderation.accounts.refusals import Forbidden, Refusal
from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.posts.policy import outcome_for
from moderation.review.appeals.judges import barred_posts, removers
from moderation.review.choices import NOT_OFFENSIVE, RELABEL, UPHOLD, Choice
from moderation.review.models import Appeal, Decision
from moderation.review.recording import start_decision


def decide_appeal(moderator: User, post: Post, appeal: Appeal, choice: Choice, policy: Policy) -> Decision:
    """For a post that the caller is `changing`."""
    if post.pk in barred_posts(moderator):
        raise Forbidden(_("You removed this post, so another moderator decides its appeal."))
    removal = appeal.removal
    label, outcome = ruling(removal, post, choice, policy)
    label.revision_id, label.created_by = removal.revision_id, moderator
    label.save()
    appeal.same_moderator = moderator.pk in removers()[post.pk]

    decision = start_decision(moderator, post, kind=Decision.Kind.APPEAL, note=choice.note)
    decision.revision_id, decision.prediction_id = removal.revision_id, removal.prediction_id
    decision.label, decision.category = label, label.category
    decision.outcome, decision.origin = outcome, removal.origin
    decision.save()

    if removal.revision_id == post.revision_id:
        post.label = label
        states.close(post, outcome)
    elif post.hold_reason == HoldReason.APPEALED:
        # The result says nothing about a text that was written since.
        states.close(post, post.outcome)
        states.catch_up(post)
    states.announce(post, "appeal")
    appeal.status = Appeal.Status.UPHELD if outcome == Outcome.REMOVED else Appeal.Status.REVERSED
    appeal.result, appeal.closed_at = decision, timezone.now()
    appeal.save()
    return decision


def ruling(removal: Decision, post: Post, choice: Choice, policy: Policy) -> tuple[Label, Outcome]:
    if choice.name == UPHOLD:
        target = removal.label.target if removal.label else ""
        label = Label(offensive=True, category=removal.category, target=target, origin=Label.Origin.DECIDED)
        return label, Outcome.REMOVED
    if choice.name != NOT_OFFENSIVE and not choice.name.startswith(RELABEL):
        raise Refusal(_("This post is under appeal: uphold the removal, reverse it or relabel the post."))
    label = choice.label_for(post, policy)
    return label, outcome_for(label, policy)


def reopen_appeal(moderator: User, post: Post, result: Decision) -> None:
    """Part of undoing an appeal's result."""
    if moderator.pk != result.moderator_id:
        raise Forbidden(_("Only the moderator who decided an appeal can undo that."))
    Appeal.objects.filter(result=result).update(
        status=Appeal.Status.OPEN, result=None, closed_at=None, same_moderator=False
    )
    states.announce(post, "undo")
