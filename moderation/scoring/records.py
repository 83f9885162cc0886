"""A verdict as `flagdesk score` and the API give it."""

from typing import Any

from moderation.scoring.scorer import Verdict


def as_record(post_id: str | None, verdict: Verdict, explain: bool) -> dict[str, Any]:
    assessment = verdict.assessment
    record = {
        "id": post_id,
        "language": verdict.language,
        "score": assessment.score if assessment else None,
        "flagged": bool(verdict.hold_reason),
        "category": assessment.category if assessment and verdict.hold_reason else None,
        "model": verdict.version.name if verdict.version else None,
        "hits": [
            {"start": hit.start, "end": hit.end, "term": hit.term, "score": hit.score} for hit in verdict.hits
        ],
    }
    if explain:
        record["spans"] = [
            {"start": start, "end": end} for start, end in (assessment.spans if assessment else ())
        ]
    return record
