"""Everything that happened to a post, as one timeline."""

from datetime import datetime
from typing import Any, NamedTuple

from moderation.posts.models import Label, Post
from moderation.scoring.models import Prediction


class Entry(NamedTuple):
    at: datetime
    # Names the template in review/history/ that shows the row.
    kind: str
    row: Any


def history_of(post: Post) -> list[Entry]:
    """Newest first. A decision tells of its own label and outcome, so those are not listed again."""
    decisions = list(post.decisions.select_related("moderator", "label"))
    labels = Label.objects.filter(revision__post=post).exclude(origin=Label.Origin.DECIDED)
    predictions = Prediction.objects.filter(revision__post=post).select_related("model_version")
    events = post.events.exclude(cause__in=["decision", "bulk", "undo"])
    entries = [
        *(Entry(row.created_at, "revision", row) for row in post.revisions.all()),
        *(Entry(row.created_at, "label", row) for row in labels),
        *(Entry(row.created_at, "prediction", row) for row in predictions),
        *(Entry(row.at, "event", row) for row in events),
        *(Entry(row.created_at, "decision", row) for row in decisions),
    ]
    return sorted(entries, key=lambda entry: entry.at)[::-1]
