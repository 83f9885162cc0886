"""A verdict in OpenAI's categories."""

from typing import Any

from moderation.scoring.scorer import Verdict

# The head that assesses each category; None where no model of ours does.
HEADS = {
    "harassment": "insult",
    "harassment/threatening": "threat",
    "hate": "identity_attack",
    "hate/threatening": None,
    "illicit": None,
    "illicit/violent": None,
    "self-harm": None,
    "self-harm/instructions": None,
    "self-harm/intent": None,
    "sexual": None,
    "sexual/minors": None,
    "violence": "threat",
    "violence/graphic": None,
}
HEAD_OF_CATEGORY = {"insult": "insult", "abuse": "identity_attack", "threat": "threat"}


def result_of(verdict: Verdict) -> dict[str, Any]:
    """`flagged` is what the queue goes by. Only a flagged text has categories, its likeliest among them."""
    assert verdict.assessment
    flagged, attributes = bool(verdict.hold_reason), verdict.assessment.attributes
    likeliest = HEAD_OF_CATEGORY.get(verdict.assessment.category or "")
    scores = {name: attributes[head] for name, head in HEADS.items() if head and head in attributes}
    found = {name for name, score in scores.items() if flagged and (score >= 0.5 or HEADS[name] == likeliest)}
    return {
        "flagged": flagged,
        "categories": {name: name in found for name in HEADS},
        "category_scores": {name: scores.get(name, 0.0) for name in HEADS},
        "category_applied_input_types": {name: ["text"] if name in scores else [] for name in HEADS},
    }
