"""Everything that happened to a post, as one timeline."""

from datetime import datetime
from typing import Any, NamedTuple

from moderation.posts.models import Label, Post
from moderation.review.models import SpotCheck
from moderation.scoring.models import Prediction

REPORTS_LISTED = 50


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
    events = post.events.exclude(cause__in=["decision", "bulk", "undo", "appeal", "automatic", "erasure"])
    reports = list(post.reports.order_by("-pk")[:REPORTS_LISTED])
    entries = [
        *(Entry(row.created_at, "revision", row) for row in post.revisions.all()),
        *(Entry(row.created_at, "label", row) for row in labels),
        *(Entry(row.created_at, "prediction", row) for row in predictions),
        *(Entry(row.at, "event", row) for row in events),
        *(Entry(row.created_at, "decision", row) for row in decisions),
        *(Entry(row.created_at, "report", row) for row in reports),
        *(Entry(row.opened_at, "dispute", row) for row in post.disputes.all()),
        *(Entry(row.created_at, "appeal", row) for row in post.appeals.all()),
        *(Entry(row.created_at, "spot_check", row) for row in SpotCheck.objects.filter(revision__post=post)),
    ]
    if len(reports) == REPORTS_LISTED and (earlier := post.reports.count() - REPORTS_LISTED):
        entries.insert(0, Entry(reports[-1].created_at, "earlier_reports", earlier))
    if post.erased_at:
        entries.append(Entry(post.erased_at, "erasure", None))
    return sorted(entries, key=lambda entry: entry.at)[::-1]
