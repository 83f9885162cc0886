from django.utils.translation import gettext as _

from moderation.accounts.audit import audit
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts.imports.batches import id_batches, short_transaction
from moderation.posts.policy import current_policy
from moderation.review.erasure import retention
from moderation.review.erasure.blanking import blank_posts
from moderation.review.erasure.scrubbing import pause_before_scrub, scrub

BATCH_POSTS = 500


def erase_batch(post_ids: list[int], spare_appeals: bool = False) -> int:
    """Call it in a transaction, so that no erasure is left without its scrub."""
    if count := blank_posts(post_ids, spare_appeals):
        scrub_database.enqueue(delay=pause_before_scrub())
    return count


@task()
def scrub_database(job: Job) -> None:
    scrub()


@task()
def erase_remaining_posts(job: Job, post_ids: list[int]) -> None:
    for start in range(0, len(post_ids), BATCH_POSTS):
        with short_transaction():
            erase_batch(post_ids[start : start + BATCH_POSTS])
            job.report(start, len(post_ids), _("Erasing"))


@task(when=retention.is_due)
def apply_retention(job: Job) -> None:
    if (days := current_policy().retention_days) is None:
        return
    posts = retention.expired(days)
    done, total = 0, posts.count()
    for ids in id_batches(posts, BATCH_POSTS):
        with short_transaction():
            if current_policy().retention_days != days:
                # An admin has thought better of it.
                break
            done += erase_batch(ids, spare_appeals=True)
            job.report(done, total, _("Erasing"))
    audit(None, "apply_retention", days=days, posts=done)
