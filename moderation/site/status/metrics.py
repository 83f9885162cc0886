"""Read from the database at each scrape, so that any web process answers for the whole site."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from moderation.posts.models import Outcome, Post
from moderation.site.status import readings


def labelled(name: str, meaning: str, labels: list[str], values: Mapping[Any, int]) -> Gauge:
    gauge = Gauge(name, meaning, labels=labels)
    for key, value in values.items():
        gauge.add_metric(key, value)
    return gauge


class SiteMetrics(Collector):
    def collect(self) -> Iterator[Gauge]:
        counts = dict(Post.objects.values_list("outcome").annotate(Count("outcome")))
        outcomes = {(outcome,): counts.get(outcome, 0) for outcome in Outcome.values}
        yield labelled("flagdesk_posts", "Posts by outcome", ["outcome"], outcomes)

        scoring = readings.backlog("scoring_due_at")
        wait = max(0.0, (timezone.now() - scoring.since).total_seconds()) if scoring.since else 0
        yield Gauge("flagdesk_scoring_backlog", "Posts that wait for a worker", scoring.posts)
        yield Gauge("flagdesk_scoring_wait_seconds", "The longest wait for a worker", wait)
        yield Gauge("flagdesk_posts_set_aside", "Posts whose scoring failed", readings.set_aside().count())
        yield Gauge("flagdesk_review_backlog", "Posts in the queue", readings.backlog("queue_at").posts)

        queues = readings.queue_readings()
        workers = {(queue.name,): len(queue.workers) for queue in queues}
        jobs = {(queue.name, status): count for queue in queues for status, count in queue.jobs.items()}
        yield labelled("flagdesk_workers", "Living workers", ["queue"], workers)
        yield labelled("flagdesk_jobs", "Unfinished and failed jobs", ["queue", "status"], jobs)

        yield Gauge("flagdesk_disk_free_bytes", "Free space in FLAGDESK_HOME", readings.free_disk())
        if (redis := readings.redis_answers()) is not None:
            yield Gauge("flagdesk_redis_up", "Whether Redis answers", redis)
