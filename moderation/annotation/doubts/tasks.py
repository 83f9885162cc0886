from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.annotation.doubts.actions import dispute_over_threshold
from moderation.annotation.doubts.ranking import rank_labels
from moderation.annotation.models import DoubtRun
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts.models import Import, Label
from moderation.posts.policy import current_policy
from moderation.posts.queries import last_label_id

# A run starts by itself when the labels have grown by a tenth, within these bounds.
FEWEST_NEW, MOST_NEW = 100, 20_000


def last_run() -> DoubtRun | None:
    return DoubtRun.objects.order_by("pk").last()


def enough_new_labels() -> bool:
    run = last_run()
    needed = min(max(run.labels // 10 if run else 0, FEWEST_NEW), MOST_NEW)
    new = Label.objects.filter(pk__gt=run.last_label_id if run else 0)
    if new[:needed].count() < needed:
        return False
    return all(entry.interrupted for entry in Import.objects.filter(status=Import.Status.RUNNING))


@task("training")
def find_doubts(job: Job) -> None:
    last = last_label_id()
    labels = rank_labels(current_policy(), job.report)
    disputed = dispute_over_threshold(current_policy())
    DoubtRun.objects.create(last_label_id=last, labels=labels, disputed=disputed)


@task("training", when=enough_new_labels)
def find_new_doubts(job: Job) -> None:
    if enough_new_labels():
        find_doubts.function(job)


def latest_job() -> Job | None:
    return Job.objects.filter(task__in=[find_doubts.name, find_new_doubts.name]).order_by("pk").last()


@action(Role.ADMIN)
def start_doubts(actor: User | None) -> None:
    job = latest_job()
    if job is None or job.finished:
        find_doubts.enqueue(actor)
        audit(actor, "find_doubts")
