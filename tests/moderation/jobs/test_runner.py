from datetime import timedelta

import pytest
from django.utils import timezone

from moderation.accounts.refusals import Refusal
from moderation.jobs import runner
from moderation.jobs.models import Job
from moderation.jobs.registry import TASKS, task
from moderation.jobs.sweep import work_off


@pytest.fixture
def example(db):
    """A task that records its calls, and raises `example.error` if that is set."""

    def example(job, number):
        example.calls.append(number)
        if example.error:
            raise example.error
        return number * 2

    example.calls, example.error = [], None
    example.enqueue = task()(example).enqueue
    yield example
    del TASKS["example"]


def let_time_pass():
    Job.objects.exclude(due_at=None).update(due_at=timezone.now())


def test_a_job_runs_once_however_often_it_is_woken(example):
    job = example.enqueue(number=4)
    assert example.enqueue(number=4) == job
    runner.run_job(job.pk)
    runner.run_job(job.pk)
    job.refresh_from_db()
    assert (example.calls, job.status, job.result) == ([4], "done", 8)


def test_an_abandoned_job_runs_again_when_its_lease_ends(example):
    example.enqueue(number=1)
    Job.objects.update(status="running", due_at=timezone.now() + timedelta(seconds=20))
    work_off()
    assert example.calls == []
    let_time_pass()
    work_off()
    assert example.calls == [1]


def test_a_crashing_job_is_retried_and_then_fails_visibly(example):
    example.error = ZeroDivisionError("oops")
    job = example.enqueue(number=1)
    for _ in range(runner.MAX_ATTEMPTS + 2):
        work_off()
        let_time_pass()
    job.refresh_from_db()
    assert len(example.calls) == runner.MAX_ATTEMPTS
    assert (job.status, job.message) == ("failed", "ZeroDivisionError: oops")


def test_a_refusal_is_final(example):
    example.error = Refusal("There is nothing to train on.")
    job = example.enqueue(number=1)
    work_off()
    job.refresh_from_db()
    assert (job.status, job.message) == ("failed", "There is nothing to train on.")
