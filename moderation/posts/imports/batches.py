"""Long work in short transactions, so that moderators keep working beside it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from moderation.posts.models import Import

MOST_PAUSES = 6


def locked(entry: Import, *statuses: str) -> Import | None:
    """The stored import, if it still has one of these statuses."""
    return Import.objects.select_for_update(no_key=True).filter(pk=entry.pk, status__in=statuses).first()


@contextmanager
def short_transaction() -> Iterator[None]:
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        _let_others_write((time.monotonic() - start) / 3)


def _let_others_write(pause: float) -> None:
    """Waiting writers poll for SQLite's lock, so it is left free for a while, and longer if they use it."""
    with connection.cursor() as cursor:
        seen = None
        for _ in range(MOST_PAUSES):
            # This changes whenever another connection has committed.
            version = cursor.execute("PRAGMA data_version").fetchone()
            if version == seen:
                return
            seen = version
            time.sleep(pause)


def id_batches(rows: QuerySet[Any], size: int = 500) -> Iterator[list[int]]:
    """The rows' ids in order. The caller may change or delete each batch."""
    ids, last = rows.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(ids.filter(pk__gt=last)[:size]):
        yield batch
        last = batch[-1]
