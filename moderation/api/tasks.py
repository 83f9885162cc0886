"""Imported by every command, so the code that sends is loaded only where it runs."""

from moderation.api.events.publishing import due_events
from moderation.api.webhooks.backlog import due_webhooks, old_deliveries
from moderation.jobs.models import Job
from moderation.jobs.registry import task


@task("webhooks", when=lambda: due_events().exists() or due_webhooks().exists())
def deliver_webhooks(job: Job) -> None:
    from moderation.api.webhooks.deliveries import deliver_all

    deliver_all()


@task(when=lambda: old_deliveries(spare_days=1).exists())
def prune_deliveries(job: Job) -> None:
    while old_deliveries().filter(pk__in=old_deliveries().values("pk")[:10_000]).delete()[0]:
        pass
