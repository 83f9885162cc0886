"""Reversing decisions. Nothing is deleted: each reversal is a decision of its own."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict
from moderation.annotation.disputes import open_disputes, withdraw_disputes
from moderation.posts import states
from moderation.posts.models import HoldReason, Post
from moderation.review.appeals.deciding import reopen_appeal
from moderation.review.models import Batch, Decision
from moderation.review.recording import save_decisions, start_decision


def last_decision(moderator: User) -> Decision | None:
    own = Decision.objects.filter(moderator=moderator, batch=None).standing()
    return own.select_related("label").order_by("pk").last()


@action(Role.MODERATOR)
def undo(moderator: User, decision: Decision) -> None:
    """Put the post back as it was. If that is in the queue, it is this moderator's next."""
    if decision.kind == Decision.Kind.AUTOMATIC:
        # It would drop out of the statistics as if it had been a slip.
        raise Conflict(_("An automatic removal cannot be undone. Override it instead."))
    if not reverse(moderator, [decision]):
        raise Conflict(_("This cannot be undone, because the post has changed since."))
    Post.objects.filter(claimed_by=moderator).update(claimed_by=None, claimed_until=None)
    if decision.queue_at:
        # Already expired: the queue renews a moderator's own claim when it shows the post.
        Post.objects.filter(pk=decision.post_id).update(claimed_by=moderator, claimed_until=timezone.now())
    audit(moderator, "undo", f"post {decision.post_id}")


@action(Role.MODERATOR)
def undo_batch(moderator: User, batch: Batch) -> int:
    """Returns how many posts were put back; those that have changed since are left alone."""
    if not Batch.objects.filter(pk=batch.pk, undone_at=None).update(undone_at=timezone.now()):
        raise Conflict(_("This batch has already been undone."))
    count = reverse(moderator, list(batch.decisions.all()))
    audit(moderator, "undo_batch", f"batch {batch.pk}", posts=count)
    return count


def reverse(moderator: User, decisions: Sequence[Decision]) -> int:
    by_post = {decision.post_id: decision for decision in decisions}
    with states.changing(by_post, "undo") as locked:
        latest = dict(
            Decision.objects.filter(post__in=by_post).standing().values_list("post").annotate(Max("pk"))
        )
        posts = [post for post in locked if latest.get(post.pk) == by_post[post.pk].pk]
        posts = [post for post in posts if is_as_left(post, by_post[post.pk])]
        undos = [
            start_decision(moderator, post, kind=Decision.Kind.UNDO, undoes=by_post[post.pk])
            for post in posts
        ]
        withdraw_disputes([post for post in posts if post.hold_reason == HoldReason.DISPUTED])
        for post in posts:
            restore(post, by_post[post.pk])
            if by_post[post.pk].kind == Decision.Kind.APPEAL:
                reopen_appeal(moderator, post, by_post[post.pk])
        open_disputes(moderator, [post for post in posts if post.hold_reason == HoldReason.DISPUTED])
        return len(save_decisions(undos))


def is_as_left(post: Post, decision: Decision) -> bool:
    left = (decision.revision_id, decision.label_id, decision.outcome, None)
    return (post.revision_id, post.label_id, post.outcome, post.queue_at) == left and not post.erased_at


def restore(post: Post, decision: Decision) -> None:
    post.label_id, post.outcome = decision.previous_label_id, decision.previous_outcome
    post.hold_reason, post.held_at, post.queue_at = decision.hold_reason, decision.held_at, decision.queue_at
    states.catch_up(post)
