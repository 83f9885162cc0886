"""Writing decisions, with the state of their posts before and after."""

from django.db.models import Max

from moderation.accounts.models import User
from moderation.posts.models import HoldReason, Label, Post
from moderation.posts.prepared import Prepared
from moderation.review.models import Decision, Report
from moderation.scoring.models import Prediction

LATEST_PREDICTIONS = Prepared(
    lambda ids: Prediction.objects.filter(revision__in=ids).values_list("revision").annotate(Max("pk"))
)
REPORTED = Prepared(lambda ids: Report.objects.filter(revision__in=ids).values_list("revision").distinct())


def start_decision(moderator: User | None, post: Post, **fields: object) -> Decision:
    """An unsaved decision that remembers the post's state. Make it before changing the post."""
    return Decision(
        post=post,
        revision_id=post.current_id,
        moderator=moderator,
        previous_label_id=post.label_id,
        previous_outcome=post.outcome,
        hold_reason=post.hold_reason,
        held_at=post.held_at,
        queue_at=post.queue_at,
        **fields,
    )


def save_decisions(decisions: list[Decision], labels: list[Label] | None = None) -> list[Decision]:
    """Save decisions with the state that their posts have now. `labels` are the new labels that they gave."""
    revisions = [decision.revision_id for decision in decisions]
    latest, reported = dict(LATEST_PREDICTIONS.rows(revisions)), set(REPORTED.column(revisions))
    categories = {label.revision_id: label.category for label in labels or []}
    for decision in decisions:
        decision.prediction_id = latest.get(decision.revision_id)
        decision.label_id, decision.outcome = decision.post.label_id, decision.post.outcome
        decision.category = categories.get(decision.revision_id, decision.category)
        decision.origin = origin_of(decision, decision.revision_id in reported)
    return Decision.objects.bulk_create(decisions)


def origin_of(decision: Decision, reported: bool) -> Decision.Origin:
    if reported or decision.hold_reason == HoldReason.REPORTED:
        return Decision.Origin.REPORT
    if decision.post.flagged:
        return Decision.Origin.MODEL
    checked = decision.hold_reason == HoldReason.SPOT_CHECK
    return Decision.Origin.SPOT_CHECK if checked else Decision.Origin.OTHER
