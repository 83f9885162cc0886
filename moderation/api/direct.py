"""Scoring inside the request: by the active model, or under overload by the fast one."""

import logging
import os
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection
from django.http import HttpResponse

from moderation.api.bodies import json_response
from moderation.api.load import MOST_IN_LINE, Lane
from moderation.api.refusals import Overloaded
from moderation.scoring.encoders import active_versions
from moderation.scoring.scorer import Scorer, Verdict

log = logging.getLogger(__name__)

# For clients without a short deadline of their own.
PATIENCE_SECONDS = 2.0
# A new policy, lexicon or model takes effect within this time.
SCORER_SECONDS = 0.5

full_model = Lane(min(max(os.cpu_count() or 1, 2), MOST_IN_LINE // 2))
# Requests wait for the warm-up, because loading a model twice at once would only be slower.
loading = threading.Lock()
scorers: dict[str | None, tuple[float, Scorer]] = {}


class Scored(NamedTuple):
    verdicts: list[Verdict]
    # Why the fast model answered for the active one: "overload", "download" or empty.
    degraded: str

    def respond(self, body: dict[str, object]) -> HttpResponse:
        if not self.degraded:
            return json_response(body)
        response = json_response(body | {"degraded": self.degraded})
        response["Flagdesk-Degraded"] = self.degraded
        return response


def current_scorer(model_name: str | None = None) -> Scorer:
    """Reading the policy and the active models costs several times as much as the fast model does."""
    with loading:
        made, scorer = scorers.get(model_name, (0.0, None))
        if scorer is None or time.monotonic() - made >= SCORER_SECONDS:
            scorer = Scorer(model_name)
            scorers[model_name] = time.monotonic(), scorer
        return scorer


def score_now(
    scorer: Scorer,
    texts: Sequence[str],
    languages: Sequence[str | None],
    patience: float = PATIENCE_SECONDS,
    **options: bool,
) -> Scored:
    """`options` are those of `Scorer.score`."""
    with full_model.turn(patience) as admitted:
        if admitted:
            verdicts = scorer.score(texts, languages, **options)
            return Scored(verdicts, "download" if any(each.stand_in for each in verdicts) else "")
    verdicts = current_scorer("fast").score(texts, languages, **options)
    if any(each.assessment is None and scorer.version_for(each.language) for each in verdicts):
        raise Overloaded
    return Scored(verdicts, "overload")


def warm_up() -> None:
    """Load the models, so that the first request need not."""
    with loading:
        try:
            languages = [version.language for version in active_versions()]
            for scorer in (Scorer("fast"), Scorer()):
                scorer.score(["A first post."] * (len(languages) + 1), [*languages, None], attributes=True)
        except Exception:
            log.exception("The models could not be loaded")
        finally:
            connection.close()
