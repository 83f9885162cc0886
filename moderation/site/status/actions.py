from django.utils import timezone

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.jobs.models import Job
from moderation.posts import states
from moderation.site.status.readings import set_aside

POSTS_AT_ONCE = 5000


@action(Role.ADMIN)
def retry_job(actor: User, job: Job) -> None:
    fresh = {"status": Job.Status.QUEUED, "due_at": timezone.now(), "attempts": 0, "finished_at": None}
    if Job.objects.filter(pk=job.pk, status=Job.Status.FAILED).update(message="", **fresh):
        audit(actor, "retry_job", f"job {job.pk}", task=job.task)


@action(Role.ADMIN)
def retry_posts(actor: User) -> None:
    with states.changing(list(set_aside().values_list("pk", flat=True)[:POSTS_AT_ONCE]), "scoring") as posts:
        for post in posts:
            states.rescore(post)
    audit(actor, "retry_posts", posts=len(posts))
