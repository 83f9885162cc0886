"""Finds due work in the database, so that a killed worker or an emptied Redis loses nothing."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from classifiers.values import ModelError
from moderation.jobs.models import Job
from moderation.jobs.registry import TASKS, Task
from moderation.jobs.runner import due_jobs, run_job

PAUSE_AFTER_FAILURE = timedelta(seconds=30)


def is_waiting(task: Task) -> bool:
    """A damaged model must not stop the sweep. Its task is run instead, and fails where admins see it."""
    try:
        return bool(task.when and task.when())
    except ModelError:
        return True


def sweep(queue: str) -> list[int]:
    """Queue the routine work that is waiting, and return the ids of the queue's due jobs."""
    for task in TASKS.values():
        if task.queue == queue and is_waiting(task):
            just_failed = Q(status=Job.Status.FAILED, finished_at__gt=timezone.now() - PAUSE_AFTER_FAILURE)
            unfinished = Q(status__in=[Job.Status.QUEUED, Job.Status.RUNNING])
            if not Job.objects.filter(unfinished | just_failed, task=task.name).exists():
                task.enqueue()
    return list(due_jobs().filter(queue=queue).values_list("pk", flat=True)[:20])


def work_off(queues: Iterable[str] = ()) -> None:
    """Run jobs in this thread, straight from SQL, until none is due."""
    names = list(queues or settings.RQ_QUEUES)
    while job_ids := [job_id for queue in names for job_id in sweep(queue)]:
        for job_id in job_ids:
            run_job(job_id)
