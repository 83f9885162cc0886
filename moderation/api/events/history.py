"""What stood behind events when they happened, however their posts have changed since."""

from collections import defaultdict
from collections.abc import Sequence

from moderation.posts.models import Outcome, OutcomeEvent
from moderation.review.models import Appeal, Decision
from moderation.scoring.models import Prediction

DECIDED = (Outcome.KEPT, Outcome.REMOVED)


class History:
    """Reads in three queries what is needed for these events."""

    def __init__(self, events: Sequence[OutcomeEvent]) -> None:
        self._predictions, self._decisions = defaultdict(list), defaultdict(list)
        self._appeals = defaultdict(list)
        predictions = Prediction.objects.filter(revision__in={event.revision_id for event in events})
        for prediction in predictions.defer("spans").order_by("-pk"):
            self._predictions[prediction.revision_id].append(prediction)
        decisions = Decision.objects.filter(
            revision__in={e.revision_id for e in events if e.outcome in DECIDED}
        )
        for decision in decisions.select_related("prediction__model_version").order_by("-pk"):
            self._decisions[decision.revision_id].append(decision)
        appeals = Appeal.objects.filter(
            post__in={e.post_id for e in events if e.cause in ("appeal", "erasure")}
        )
        for appeal in appeals.order_by("-pk"):
            self._appeals[appeal.post_id].append(appeal)

    def prediction(self, event: OutcomeEvent) -> Prediction | None:
        return next(
            (each for each in self._predictions[event.revision_id] if each.created_at <= event.at), None
        )

    def decision(self, event: OutcomeEvent) -> Decision | None:
        """The one that the outcome rested on; after an undo, that is an earlier one."""
        made = [each for each in self._decisions[event.revision_id] if each.created_at <= event.at]
        undone = {each.undoes_id for each in made}
        standing = (each for each in made if each.pk not in undone and each.undoes_id is None)
        ruling = next((each for each in standing if each.kind != Decision.Kind.DISPUTE), None)
        return ruling if ruling and ruling.outcome == event.outcome else None

    def appeal(self, event: OutcomeEvent) -> Appeal | None:
        appeal = next((each for each in self._appeals[event.post_id] if each.created_at <= event.at), None)
        lapsed = appeal is not None and appeal.status == Appeal.Status.LAPSED
        return appeal if event.cause == ("erasure" if lapsed else "appeal") else None
