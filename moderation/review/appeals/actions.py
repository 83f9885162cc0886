from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict
from moderation.annotation.disputes import withdraw_disputes
from moderation.posts import states
from moderation.posts.models import HoldReason, Outcome, Post
from moderation.posts.policy import current_policy
from moderation.review.models import Appeal
from moderation.review.removals import removals_of
from moderation.review.targets import changing_one
from moderation.review.texts import storable

MAX_TEXT_LENGTH = 5000
HEAD_START = timedelta(hours=24)


@action(Role.MODERATOR)
def file_appeal(actor: User | None, post_id: int, text: str = "") -> Appeal:
    """Each removal can be appealed once: a repeat returns that appeal, open or decided."""
    text = storable(text, "text", MAX_TEXT_LENGTH)
    with changing_one(post_id, "appeal") as post:
        removal = removals_of([post]).get(post.pk)
        if removal is None:
            if reversal := post.appeals.filter(status=Appeal.Status.REVERSED).order_by("pk").last():
                return reversal
            raise Conflict(_("This post has not been removed, so there is nothing to appeal."))
        if known := post.appeals.filter(Q(removal=removal) | Q(result=removal) | Q(closed_at=None)).first():
            return known
        appeal = post.appeals.create(removal=removal, text=text, created_by=actor)
        queue_appealed(post, edited=removal.revision_id != post.revision_id)
    audit(actor, "file_appeal", f"post {post_id}")
    return appeal


def queue_appealed(post: Post, edited: bool) -> None:
    # Whoever has the post open has not seen the appeal.
    post.version += 1
    if post.hold_reason == HoldReason.DISPUTED:
        withdraw_disputes([post])
    if edited and (post.hold_reason or post.outcome == Outcome.PENDING):
        # The new text waits for a person too. No verdict lifts this reason, and it outlasts the appeal.
        reason = HoldReason.EDITED
    else:
        reason = HoldReason.APPEALED
        states.close(post, post.outcome)
    states.queue(post, reason, current_policy(), extra_head_start=HEAD_START)
