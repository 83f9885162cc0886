"""Runs one job, whoever woke the worker."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, close_old_connections, connection
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classifiers.values import ModelError
from moderation.accounts.refusals import Refusal
from moderation.files.errors import FileError
from moderation.jobs.models import Job
from moderation.jobs.registry import TASKS

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
RETRY_DELAY = timedelta(seconds=5)
MAX_ATTEMPTS = 4


def due_jobs() -> QuerySet[Job]:
    """Jobs that are waiting, or whose worker has gone."""
    return Job.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def drop_broken_connection() -> None:
    if not connection.in_atomic_block:
        close_old_connections()


def run_job(job_id: int) -> None:
    drop_broken_connection()
    claim = {"status": Job.Status.RUNNING, "due_at": timezone.now() + LEASE, "attempts": F("attempts") + 1}
    if not due_jobs().filter(pk=job_id).update(**claim):
        return
    job = Job.objects.get(pk=job_id)
    with translation.override(job.language):
        attempt(job)


def attempt(job: Job) -> None:
    if job.attempts > MAX_ATTEMPTS:
        finish(job, Job.Status.FAILED, _("Its worker stopped each time that it ran this job."))
        return
    try:
        with renewing_lease(job):
            job.result = TASKS[job.task].function(job, **job.arguments)
    except (Refusal, FileError, ModelError) as error:
        finish(job, Job.Status.FAILED, str(error))
    except Exception as error:
        log.exception("Job %s (%s) failed", job.pk, job.task)
        drop_broken_connection()
        retry_or_fail(job, f"{type(error).__name__}: {error}")
    else:
        if TASKS[job.task].when:
            # Routine work leaves no row behind, and its success outdates its failures.
            Job.objects.filter(task=job.task, status=Job.Status.FAILED).delete()
            job.delete()
        else:
            finish(job, Job.Status.DONE, job.message)


def retry_or_fail(job: Job, message: str) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        finish(job, Job.Status.FAILED, message)
    else:
        job.status, job.message = Job.Status.QUEUED, message
        job.due_at = timezone.now() + RETRY_DELAY * job.attempts
        job.save()


def finish(job: Job, status: Job.Status, message: str) -> None:
    job.status, job.message, job.due_at, job.finished_at = status, message, None, timezone.now()
    job.save()


@contextmanager
def renewing_lease(job: Job) -> Iterator[None]:
    ended = threading.Event()

    def renew() -> None:
        while not ended.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError):
                running = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING)
                running.update(due_at=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
