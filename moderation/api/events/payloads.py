"""Builds events from ids when they are sent or read. They hold no text and no author."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from moderation.api.events.schemas import Change, Event
from moderation.api.models import FeedEntry
from moderation.posts.models import Outcome, OutcomeEvent
from moderation.review.models import Decision
from moderation.scoring.models import Prediction

DECIDED = (Outcome.KEPT, Outcome.REMOVED)

Row = TypeVar("Row", Prediction, Decision)


def payloads(entry_ids: Sequence[int]) -> dict[FeedEntry, Event]:
    """Each event as things stood when it happened, oldest first."""
    entries = list(FeedEntry.objects.filter(pk__in=entry_ids).select_related("event__post").order_by("pk"))
    events = [entry.event for entry in entries]
    predictions, decisions = predictions_behind(events), decisions_behind(events)
    built = {}
    for entry in entries:
        event = entry.event
        prediction, decision = predictions.get(event), decisions.get(event)
        change = Change(
            sequence=entry.pk,
            source=entry.source,
            post_id=event.post.external_id,
            outcome=Outcome(event.outcome),
            previous=Outcome(event.previous),
            cause=event.cause,
            reversal=is_reversal(event),
            score=prediction.score if prediction else None,
            category=category_of(prediction, decision) or None,
            statement=None,
        )
        built[entry] = Event(
            id=f"evt_{entry.pk}", type=f"post.{event.outcome}", timestamp=event.at, data=change
        )
    return built


def is_reversal(event: OutcomeEvent) -> bool:
    return event.cause == "undo" or {event.previous, event.outcome} == set(DECIDED)


def category_of(prediction: Prediction | None, decision: Decision | None) -> str:
    if decision and decision.label:
        return decision.label.category
    return prediction.category if prediction and prediction.flagged else ""


def predictions_behind(events: Sequence[OutcomeEvent]) -> dict[OutcomeEvent, Prediction]:
    rows = Prediction.objects.filter(revision__in={event.revision_id for event in events}).defer("spans")
    return latest_before(events, list(rows.order_by("pk")))


def decisions_behind(events: Sequence[OutcomeEvent]) -> dict[OutcomeEvent, Decision]:
    decided = [event for event in events if event.outcome in DECIDED]
    rows = Decision.objects.filter(revision__in={event.revision_id for event in decided})
    return latest_before(decided, list(rows.select_related("label").order_by("pk")))


def latest_before(events: Sequence[OutcomeEvent], rows: Sequence[Row]) -> dict[OutcomeEvent, Row]:
    by_revision = defaultdict(list)
    for row in rows:
        by_revision[row.revision_id].append(row)
    return {
        event: row for event in events for row in by_revision[event.revision_id] if row.created_at <= event.at
    }
