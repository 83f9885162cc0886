import shutil
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Min, QuerySet

from moderation.jobs.heartbeats import living
from moderation.jobs.models import Job
from moderation.posts.models import Post


@dataclass
class QueueReading:
    name: str
    workers: list[str]
    jobs: dict[str, int]


@dataclass
class Backlog:
    posts: int
    since: datetime | None


def queue_readings() -> list[QueueReading]:
    states = [Job.Status.QUEUED, Job.Status.RUNNING, Job.Status.FAILED]
    readings = {name: QueueReading(name, [], dict.fromkeys(states, 0)) for name in settings.RQ_QUEUES}
    for worker in living().order_by("pk"):
        readings[worker.queue].workers.append(f"{worker.host}:{worker.process}")
    jobs = Job.objects.filter(status__in=states).values_list("queue", "status")
    for queue, status, count in jobs.annotate(Count("pk")):
        readings[queue].jobs[status] = count
    return list(readings.values())


def backlog(column: str) -> Backlog:
    """The posts that have a time in this column, and the earliest time. Its index answers both."""
    waiting = Post.objects.filter(**{f"{column}__isnull": False})
    return Backlog(**waiting.aggregate(posts=Count(column), since=Min(column)))


def set_aside() -> QuerySet[Post]:
    """Scoring has given these up."""
    return Post.objects.filter(scoring_due_at=None, scoring_attempts__gt=0)


def redis_answers() -> bool | None:
    """None if the site does without Redis."""
    if not settings.REDIS_URL:
        return None
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


def free_disk() -> int:
    return shutil.disk_usage(settings.FLAGDESK_HOME).free
