"""Gives events their place in the feed, and a delivery for each webhook that listens.

On PostgreSQL an event can commit after one with a higher id, so a cursor over event ids would skip it.
Here one process at a time numbers the events that have committed.
"""

import time
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from moderation.accounts.models import ApiKey
from moderation.api.models import Delivery, FeedEntry, Webhook
from moderation.posts.bulk import insert_rows, reserve_ids
from moderation.posts.models import Outcome, OutcomeEvent, Policy, Post
from moderation.posts.policy import current_policy
from moderation.posts.queries import highest_id

TIME_TO_UNDO = timedelta(minutes=1)
BULK_REMOVAL = Q(cause="bulk", outcome=Outcome.REMOVED)
BATCH = 2000


class Row(NamedTuple):
    id: int
    post_id: int
    cause: str
    source: str


def rows_of(events: QuerySet[OutcomeEvent]) -> list[Row]:
    rows = events.order_by("pk").values_list("pk", "post", "cause", "post__source")
    return list(map(Row._make, rows[:BATCH]))


def due_events() -> QuerySet[OutcomeEvent]:
    undoable = BULK_REMOVAL & Q(at__gt=timezone.now() - TIME_TO_UNDO)
    return OutcomeEvent.objects.filter(published=False).exclude(undoable)


def withheld_removals() -> QuerySet[OutcomeEvent]:
    return OutcomeEvent.objects.filter(BULK_REMOVAL, published=False)


def outcomes_as_told(posts: Iterable[Post]) -> dict[int, Outcome]:
    """By post. A platform that asks hears of a bulk removal no sooner than one that listens."""
    outcomes = {post.pk: Outcome(post.outcome) for post in posts}
    if removed := [pk for pk, outcome in outcomes.items() if outcome == Outcome.REMOVED]:
        withheld = withheld_removals().filter(post__in=removed, at__gt=timezone.now() - TIME_TO_UNDO)
        outcomes |= {event.post_id: Outcome(event.previous) for event in withheld}
    return outcomes


def publish() -> bool:
    """Publish one batch of events. Returns whether there were any."""
    if not due_events().exists():
        return False
    with transaction.atomic():
        # The policy's one row serves as the lock.
        Policy.objects.select_for_update().get(pk=current_policy().pk)
        due = rows_of(due_events())
        withheld = rows_of(withheld_removals().filter(post__in={change.post_id for change in due}))
        handled, told = in_order(due, withheld)
        OutcomeEvent.objects.filter(pk__in=handled).update(published=True)
        add_to_feed(told)
    return True


def in_order(due: Sequence[Row], withheld: Sequence[Row]) -> tuple[list[int], list[Row]]:
    """The ids of the events dealt with, and those of them that platforms are told.

    A withheld removal and its undo cancel out. Any other change takes the removal along, to keep their order.
    """
    latest = {change.post_id: change.id for change in due}
    handled = sorted({*due, *(change for change in withheld if change.id < latest[change.post_id])})
    removals, cancelled = set(withheld), set()
    before: dict[int, Row] = {}
    for change in handled:
        if change.cause == "undo" and before.get(change.post_id) in removals:
            cancelled |= {before[change.post_id], change}
        before[change.post_id] = change
    return [change.id for change in handled], [change for change in handled if change not in cancelled]


def skip_ahead(using: str) -> None:
    """For a restored database. Platforms would pass over new events under numbers that they have seen.

    The clock's milliseconds outrun any feed, and need no knowledge of the site that was lost.
    """
    entries = FeedEntry.objects.using(using)
    number = max(time.time_ns() // 1_000_000, highest_id(entries) + 1)
    entries.create(pk=number, event_id=0)


def add_to_feed(told: Sequence[Row]) -> None:
    if not told:
        return
    entries = [(pk, c.id, c.source) for pk, c in zip(reserve_ids(FeedEntry, len(told)), told, strict=True)]
    insert_rows(FeedEntry(), ["id", "event", "source"], entries)
    with_keys = set(ApiKey.objects.values_list("source", flat=True))
    Delivery.objects.bulk_create(
        Delivery(webhook_id=webhook, entry_id=pk)
        for webhook, wanted in Webhook.objects.values_list("pk", "source")
        for pk, _, source in entries
        if (source == wanted if wanted else source in with_keys)
    )
