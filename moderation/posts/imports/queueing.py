"""Posts that come with a label have been judged, and go before the moderators only on request."""

from django.utils.translation import gettext as _

from classifiers.values import Progress
from moderation.posts import states
from moderation.posts.imports.batches import id_batches, short_transaction
from moderation.posts.models import HoldReason, Import, Label, Outcome, Post
from moderation.posts.policy import current_policy


def request_review(post_ids: list[int]) -> None:
    """Queue those of the posts that still have an imported label, and are not waiting already."""
    policy = current_policy()
    with states.changing(post_ids, "request") as posts:
        labels = Label.objects.filter(pk__in=[post.label_id for post in posts if post.label_id])
        imported = set(labels.filter(origin=Label.Origin.IMPORTED).values_list("pk", flat=True))
        for post in posts:
            if post.erased_at or post.hold_reason or post.label_id not in imported:
                continue
            if post.outcome == Outcome.PENDING:
                # Scoring holds it, with the urgency that its score gives.
                post.hold_reason = HoldReason.REQUESTED
            elif post.outcome == Outcome.REMOVED:
                # Holding it would lift the removal.
                states.queue(post, HoldReason.REQUESTED, policy)
            else:
                states.hold(post, HoldReason.REQUESTED, policy)


def queue_labelled(entry: Import, report: Progress) -> None:
    done = 0
    changed = Post.objects.filter(pk__in=entry.changes.values("post"))
    for posts in (entry.posts.all(), changed):
        for ids in id_batches(posts):
            with short_transaction():
                request_review(ids)
                done += len(ids)
                report(done, entry.stored, _("Sending labelled posts to the queue"))
