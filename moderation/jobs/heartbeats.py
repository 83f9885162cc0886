"""Which workers are alive, with or without Redis."""

import os
import socket
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from moderation.jobs.models import Heartbeat

BEAT_SECONDS = 10
SILENCE = timedelta(seconds=3.5 * BEAT_SECONDS)


def beat(queue: str) -> None:
    now = timezone.now()
    worker = {"host": socket.gethostname(), "process": os.getpid(), "queue": queue}
    if not Heartbeat.objects.filter(**worker).update(seen_at=now):
        Heartbeat.objects.filter(seen_at__lt=now - SILENCE).delete()
        Heartbeat.objects.create(**worker, seen_at=now)


def living() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gte=timezone.now() - SILENCE)


def queues_served_here() -> set[str]:
    return set(living().filter(host=socket.gethostname()).values_list("queue", flat=True))
