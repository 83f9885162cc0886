"""Builds events from ids when they are sent or read. They hold no text and no author."""

from collections.abc import Sequence

from moderation.api.events.history import History
from moderation.api.events.schemas import AppealState, Change, Event, Statement
from moderation.api.models import FeedEntry
from moderation.posts.models import Outcome, Policy
from moderation.posts.policy import current_policy
from moderation.review.reasons.statements import statement_of


def payloads(entry_ids: Sequence[int]) -> dict[FeedEntry, Event]:
    """Each event as things stood when it happened, oldest first."""
    entries = list(FeedEntry.objects.filter(pk__in=entry_ids).select_related("event__post").order_by("pk"))
    history, policy = History([entry.event for entry in entries]), current_policy()
    return {
        entry: Event(
            id=f"evt_{entry.pk}",
            type=f"post.{entry.event.outcome}",
            timestamp=entry.event.at,
            data=change_of(entry, history, policy),
        )
        for entry in entries
    }


def change_of(entry: FeedEntry, history: History, policy: Policy) -> Change:
    event = entry.event
    prediction, decision, appeal = history.prediction(event), history.decision(event), history.appeal(event)
    suspected = prediction.category if prediction and prediction.flagged else ""
    removal = decision if event.outcome == Outcome.REMOVED else None
    return Change(
        sequence=entry.pk,
        source=entry.source,
        post_id=event.post.external_id,
        outcome=Outcome(event.outcome),
        previous=Outcome(event.previous),
        cause=event.cause,
        reversal=event.cause == "undo" or {event.previous, event.outcome} == {Outcome.KEPT, Outcome.REMOVED},
        score=prediction.score if prediction else None,
        category=(decision.category if decision else suspected) or None,
        statement=Statement(**statement_of(removal, event.post, policy)._asdict()) if removal else None,
        appeal=AppealState.model_validate(appeal) if appeal else None,
    )
