"""Deciding posts, singly or as a batch."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.annotation.disputes import open_disputes, withdraw_disputes
from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.posts.policy import outcome_for
from moderation.posts.prepared import Prepared
from moderation.review.appeals.deciding import decide_appeal
from moderation.review.appeals.judges import open_appeal
from moderation.review.choices import DISPUTE, Choice, kind_of
from moderation.review.models import Appeal, Batch, Decision, Skip
from moderation.review.queue import claimed_by_other
from moderation.review.recording import save_decisions, start_decision

SKIPS = Prepared(lambda ids: Skip.objects.filter(post__in=ids).values_list("pk"))


@action(Role.MODERATOR)
def decide(moderator: User, post_id: int, version: int, choice: Choice, policy: Policy) -> Decision:
    """`version` is the post's version as the moderator saw it."""
    with states.changing([post_id], "decision") as posts:
        if not posts or posts[0].version != version:
            raise Conflict(what_changed(post_id))
        if posts[0].erased_at:
            raise Conflict(_("This post has been erased."))
        if claimed_by_other(posts[0], moderator):
            message = _("Not saved: %(name)s has this post open in the queue.")
            raise Conflict(message % {"name": posts[0].claimed_by})
        if appeal := open_appeal(post_id):
            decision = decide_appeal(moderator, posts[0], appeal, choice, policy)
        elif choice.fits(posts[0]):
            (decision,) = apply_choice(moderator, posts, choice, policy)
        else:
            raise Refusal(_("This post has no verdict to accept or override. Give it a label instead."))
    audit(moderator, "decide", f"post {post_id}", kind=decision.kind, outcome=decision.outcome)
    return decision


@action(Role.MODERATOR)
def decide_batch(moderator: User, versions: Mapping[int, int], choice: Choice, policy: Policy) -> Batch:
    """`versions` maps the previewed posts to their versions. Those that have changed are left alone."""
    with states.changing(versions, "bulk") as locked:
        # An appeal is read and decided by itself.
        appealed = set(Appeal.objects.filter(status=Appeal.Status.OPEN).values_list("post", flat=True))
        readable = (post for post in locked if not post.erased_at and post.pk not in appealed)
        unchanged = (post for post in readable if post.version == versions[post.pk])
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


def apply_choice(
    moderator: User, posts: Sequence[Post], choice: Choice, policy: Policy, batch: Batch | None = None
) -> list[Decision]:
    """Decide posts that the caller is `changing`."""
    fields = {"reason": choice.reason, "note": choice.note, "batch": batch}
    decisions = [start_decision(moderator, post, kind=Decision.Kind.DISPUTE, **fields) for post in posts]
    disputed = [post for post in posts if post.hold_reason == HoldReason.DISPUTED]
    labels: list[Label] = []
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
            decision.kind = kind_of(label, post)
            decision.label = post.label = label
            states.close(post, outcome_for(label, policy))
    if skips := SKIPS.column([post.pk for post in posts]):
        Skip.objects.filter(pk__in=skips).delete()
    return save_decisions(decisions, labels)
