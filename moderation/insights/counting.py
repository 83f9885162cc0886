"""A small site's figures are counted at once; a larger site's by a job, whose result serves for a while."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from moderation.accounts.models import User
from moderation.jobs.models import Job
from moderation.jobs.registry import Task
from moderation.posts.queries import highest_post_id

FRESH = timedelta(minutes=10)


def has_more_posts_than(limit: int) -> bool:
    return highest_post_id() > limit


def recent_job(task: Task, actor: User, **arguments: Any) -> Job:
    jobs = Job.objects.filter(task=task.name, arguments=arguments)
    recent = jobs.exclude(finished_at__lt=timezone.now() - FRESH).order_by("pk").last()
    return recent or task.enqueue(actor, **arguments)
