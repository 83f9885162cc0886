"""Declaring and queueing work. Each app declares its tasks in `tasks.py`."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from moderation.accounts.models import User
from moderation.jobs.models import Job

log = logging.getLogger(__name__)

TASKS: dict[str, "Task"] = {}


@dataclass(frozen=True)
class Task:
    # Takes the job and its arguments, and returns the job's result. It must be safe to run again.
    function: Callable[..., Any]
    queue: str
    # For routine work: a cheap test, which the sweep repeats, of whether any is waiting.
    when: Callable[[], bool] | None

    @property
    def name(self) -> str:
        return self.function.__name__

    def enqueue(self, actor: User | None = None, delay: timedelta = timedelta(), **arguments: Any) -> Job:
        """Store a job with JSON arguments in the caller's transaction, unless the same one is waiting."""
        due_at = timezone.now() + delay
        waiting = Job.objects.filter(task=self.name, status=Job.Status.QUEUED, due_at__lte=due_at)
        if job := waiting.filter(arguments=arguments).first():
            return job
        job = Job.objects.create(
            task=self.name,
            queue=self.queue,
            arguments=arguments,
            due_at=due_at,
            created_by=actor,
            language=get_language(),
        )
        if not delay:
            transaction.on_commit(lambda: wake(self.queue, [job.pk]))
        return job


def task(queue: str = "general", when: Callable[[], bool] | None = None) -> Callable[..., Task]:
    def register(function: Callable[..., Any]) -> Task:
        TASKS[function.__name__] = Task(function, queue, when)
        return TASKS[function.__name__]

    return register


def wake(queue_name: str, job_ids: Iterable[int], only_if_idle: bool = False) -> None:
    """Tell the RQ workers about jobs. If Redis is away, the sweep tells them later."""
    if not settings.REDIS_URL:
        return
    import django_rq
    from redis import RedisError

    try:
        queue = django_rq.get_queue(queue_name)
        if only_if_idle and not queue.is_empty():
            return
        for job_id in job_ids:
            queue.enqueue(
                "moderation.jobs.runner.run_job", job_id, job_timeout=-1, result_ttl=0, failure_ttl=60
            )
    except RedisError as error:
        log.warning("Redis cannot be reached, so jobs wait in the database: %s", error)
