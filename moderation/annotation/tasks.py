from django.utils.translation import gettext as _

from moderation.annotation import counting, double_checks
from moderation.annotation.disputes import open_disputes
from moderation.annotation.models import Assignment, Dispute
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts import states
from moderation.posts.imports.batches import short_transaction


@task(when=lambda: counting.due_for_check().exists())
def check_disputes(job: Job) -> None:
    counting.check_due()


@task(when=lambda: double_checks.undrawn_labels().exists())
def draw_double_checks(job: Job) -> None:
    double_checks.draw_double_checks()


@task()
def fill_assignment(job: Job, assignment_id: int, post_ids: list[int]) -> None:
    for start in range(job.done, len(post_ids), counting.BATCH):
        batch = post_ids[start : start + counting.BATCH]
        with short_transaction(), states.changing(batch, "votes") as posts:
            if assignment := Assignment.objects.filter(pk=assignment_id, stopped_at=None).first():
                open_disputes(None, posts, Dispute.Reason.ASSIGNED, assignment)
            job.report(start + len(batch), len(post_ids), _("Sending the posts to the annotators"))
    # The job's row is kept, and need not hold on to 100,000 ids.
    job.arguments = {"assignment_id": assignment_id}
