"""Deciding posts, singly or as a batch."""

from collections.abc import Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.annotation.disputes import open_disputes, withdraw_disputes
from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.posts.policy import outcome_for
from moderation.review.choices import DISPUTE, Choice, kind_of
from moderation.review.models import Batch, Decision, Skip
from moderation.review.queue import claimed_by_other
from moderation.scoring.models import Prediction


@action(Role.MODERATOR)
def decide(moderator: User, post_id: int, version: int, choice: Choice, policy: Policy) -> Decision:
    """`version` is the post's version as the moderator saw it."""
    with states.changing([post_id], "decision") as posts:
        if not posts or posts[0].version != version:
            raise Conflict(what_changed(post_id))
        if claimed_by_other(posts[0], moderator):
            message = _("Not saved: %(name)s has this post open in the queue.")
            raise Conflict(message % {"name": posts[0].claimed_by})
        if not choice.fits(posts[0]):
            raise Refusal(_("This post has no verdict to accept or override. Give it a label instead."))
        (decision,) = apply_choice(moderator, posts, choice, policy)
    audit(moderator, "decide", f"post {post_id}", kind=decision.kind, outcome=decision.outcome)
    return decision


@action(Role.MODERATOR)
def decide_batch(moderator: User, versions: Mapping[int, int], choice: Choice, policy: Policy) -> Batch:
    """`versions` maps the previewed posts to their versions. Those that have changed are left alone."""
    with states.changing(versions, "bulk") as locked:
        unchanged = (post for post in locked if post.version == versions[post.pk])
        posts = [post for post in unchanged if choice.fits(post) and not claimed_by_other(post, moderator)]
        if not posts:
            raise Conflict(_("Nothing was decided: these posts have changed, are taken or have no verdict."))
        batch = Batch.objects.create(moderator=moderator)
        apply_choice(moderator, posts, choice, policy, batch)
    audit(moderator, "decide_batch", f"batch {batch.pk}", choice=choice.name, posts=len(posts))
    return batch


def what_changed(post_id: int) -> str:
    latest = Decision.objects.filter(post=post_id).order_by("pk").last()
    if latest and latest.moderator and latest.kind != Decision.Kind.UNDO and latest.post.queue_at is None:
        message = _("Not saved: %(name)s decided this post first (%(outcome)s).")
        return message % {"name": latest.moderator, "outcome": latest.get_outcome_display()}
    return _("Not saved: the post changed while you were looking at it. Look at it again.")


def start_decision(moderator: User | None, post: Post, **fields: object) -> Decision:
    """An unsaved decision that remembers the post's state. Make it before changing the post."""
    return Decision(
        post=post,
        revision_id=post.current_id,
        moderator=moderator,
        previous_label_id=post.label_id,
        previous_outcome=post.outcome,
        hold_reason=post.hold_reason,
        held_at=post.held_at,
        queue_at=post.queue_at,
        **fields,
    )


def save_decisions(decisions: list[Decision]) -> list[Decision]:
    """Save decisions with the state that their posts have now."""
    predictions = Prediction.objects.filter(revision__in=[decision.revision_id for decision in decisions])
    latest = dict(predictions.values_list("revision").annotate(Max("pk")))
    for decision in decisions:
        decision.prediction_id = latest.get(decision.revision_id)
        decision.label_id, decision.outcome = decision.post.label_id, decision.post.outcome
    return Decision.objects.bulk_create(decisions)


def apply_choice(
    moderator: User, posts: Sequence[Post], choice: Choice, policy: Policy, batch: Batch | None = None
) -> list[Decision]:
    """Decide posts that the caller is `changing`."""
    fields = {"reason": choice.reason, "note": choice.note, "batch": batch}
    decisions = [start_decision(moderator, post, kind=Decision.Kind.DISPUTE, **fields) for post in posts]
    disputed = [post for post in posts if post.hold_reason == HoldReason.DISPUTED]
    if choice.name == DISPUTE:
        open_disputes(moderator, [post for post in posts if post not in disputed])
        for post in posts:
            # It waits for the votes, outside the queue; an outcome that the platform has acted on stands.
            states.close(post, Outcome.HELD if post.outcome == Outcome.PENDING else post.outcome)
            post.hold_reason = HoldReason.DISPUTED
    else:
        withdraw_disputes(disputed)
        labels = [choice.label_for(post, policy) for post in posts]
        for label in labels:
            label.created_by = moderator
        Label.objects.bulk_create(labels)
        for post, label, decision in zip(posts, labels, decisions, strict=True):
            decision.kind, post.label = kind_of(label, post), label
            states.close(post, outcome_for(label, policy))
    Skip.objects.filter(post__in=posts).delete()
    return save_decisions(decisions)
