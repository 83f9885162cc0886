import logging
import os
import threading
import time
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from moderation.jobs.heartbeats import BEAT_SECONDS, beat, queues_served_here
from moderation.jobs.registry import wake
from moderation.jobs.runner import drop_broken_connection
from moderation.jobs.sweep import sweep, work_off

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1
# Pages stay quick while workers are busy.
NICENESS = 10


class Command(BaseCommand):
    help = "Run background jobs: through RQ if REDIS_URL is set, else straight from the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queues", nargs="*", help=f"{', '.join(settings.RQ_QUEUES)} (default: all)")
        parser.add_argument("--burst", action="store_true", help="run what is due, then stop")
        parser.add_argument("--check", action="store_true", help="fail unless this host serves the queues")

    def handle(self, *, queues: list[str], burst: bool, check: bool, **options: Any) -> None:
        if unknown := set(queues) - set(settings.RQ_QUEUES):
            raise CommandError(f"There is no queue named {', '.join(sorted(unknown))}.")
        queues = queues or list(settings.RQ_QUEUES)
        os.nice(NICENESS)
        if check:
            if missing := set(queues) - queues_served_here():
                raise CommandError(f"No worker on this host serves {', '.join(sorted(missing))}.")
        elif burst:
            work_off(queues)
        else:
            serve(queues)


def serve(queues: list[str]) -> None:
    repeat_per_queue(queues, beat, BEAT_SECONDS)
    if settings.REDIS_URL:
        from moderation.jobs.rq_worker import serve_rq

        repeat_per_queue(queues, lambda queue: wake(queue, sweep(queue), only_if_idle=True))
        serve_rq(queues)
    else:
        repeat_per_queue(queues, lambda queue: work_off([queue]))
        threading.Event().wait()


def repeat_per_queue(queues: list[str], step: Callable[[str], None], seconds: float = SWEEP_SECONDS) -> None:
    def repeat(queue: str) -> None:
        while True:
            try:
                drop_broken_connection()
                step(queue)
            except Exception:
                log.exception("The sweep of the %s queue failed", queue)
            time.sleep(seconds)

    for queue in queues:
        threading.Thread(target=repeat, args=[queue], daemon=True).start()
