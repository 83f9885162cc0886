"""An erased author's name goes into no audit entry, job or message."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.posts.imports import uploads
from moderation.posts.models import Policy, Revision
from moderation.posts.policy import current_policy
from moderation.review.erasure.retention import MAX_DAYS
from moderation.review.erasure.scrubbing import pause_before_scrub
from moderation.review.erasure.tasks import (
    BATCH_POSTS,
    apply_retention,
    erase_batch,
    erase_remaining_posts,
    scrub_database,
)
from moderation.review.models import Report
from moderation.review.reports.actions import reporter_mark
from moderation.review.texts import storable


@action(Role.ADMIN)
def erase_post(actor: User | None, post_id: int) -> int:
    """Returns 1, or 0 if there was nothing left to erase."""
    if count := erase_batch([post_id]):
        transaction.on_commit(uploads.drop_all)
        audit(actor, "erase_post", f"post {post_id}")
    return count


def posts_by(author: str, source: str = "") -> list[int]:
    """The ids of the posts of which any revision is this author's. An empty source is every source."""
    if not (author := storable(author, "author", MAX_NAME_LENGTH)):
        raise Refusal(_("Name the author whose posts are to be erased."))
    revisions = Revision.objects.filter(author=author).values_list("post", "post__source")
    return sorted({post_id for post_id, its_source in revisions if source in ("", its_source)})


@action(Role.ADMIN)
def erase_author(actor: User | None, author: str, source: str = "") -> int:
    """Erase the author's posts, and what they wrote in reports. Returns the number of posts.

    The first few hundred are erased at once, and the rest by a job.
    """
    post_ids = posts_by(author, source)
    erase_batch(post_ids[:BATCH_POSTS])
    if remaining := post_ids[BATCH_POSTS:]:
        erase_remaining_posts.enqueue(actor, post_ids=remaining)
    reports = Report.objects.filter(reporter=reporter_mark(storable(author, "author", MAX_NAME_LENGTH)))
    if source:
        reports = reports.filter(post__source=storable(source, "source", MAX_NAME_LENGTH))
    if reports.update(comment="", reporter=""):
        scrub_database.enqueue(delay=pause_before_scrub())
    if post_ids:
        transaction.on_commit(uploads.drop_all)
    audit(actor, "erase_author", posts=len(post_ids))
    return len(post_ids)


@action(Role.ADMIN)
def set_retention(actor: User | None, days: int | None) -> None:
    """None keeps posts for good."""
    if days is not None and not 1 <= days <= MAX_DAYS:
        raise Refusal(
            _("The retention period must be from 1 to %(limit)s days.") % {"limit": intcomma(MAX_DAYS)}
        )
    Policy.objects.filter(pk=current_policy().pk).update(retention_days=days)
    if days:
        apply_retention.enqueue(actor)
    audit(actor, "set_retention", days=days)
