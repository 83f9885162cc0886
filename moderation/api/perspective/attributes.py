"""Perspective's attributes, and which of our heads gives each."""

import re
from collections.abc import Mapping

from classifiers.values import Assessment
from moderation.api.perspective.errors import InvalidArgument
from moderation.files.labels import Label

# The category of a label that a high suggested score stands for, most serious first.
CATEGORY_OF = {"threat": "threat", "identity_attack": "abuse", "insult": "insult", "profanity": "profanity"}
OFFENCES = {"toxicity", "severe_toxicity", *CATEGORY_OF}
# Perspective has these too, so they are unsupported rather than unknown.
OTHERS = {
    *("sexually_explicit", "flirtation", "attack_on_author", "attack_on_commenter", "incoherent"),
    *("inflammatory", "likely_to_reject", "obscene", "spam", "unsubstantial", "affinity", "compassion"),
    *("curiosity", "nuance", "personal_story", "reasoning", "respect"),
}
NAME = re.compile(r"([A-Z_]+?)(?:_EXPERIMENTAL)?(?:@\d+)?")


def head_of(attribute: str) -> str:
    match = NAME.fullmatch(attribute)
    head = match[1].lower() if match else ""
    if head not in OFFENCES and head not in OTHERS:
        raise InvalidArgument(f"Unknown requested attribute: {attribute[:100]}")
    return head


def scores_of(assessment: Assessment | None) -> dict[str, float]:
    return {**assessment.attributes, "toxicity": assessment.score} if assessment else {}


def label_from(scores: Mapping[str, float]) -> Label | None:
    """None if the scores leave it open: a comment that is no threat may still be offensive."""
    high = {head for head, score in scores.items() if score >= 0.5} & OFFENCES
    if not high:
        return Label(False) if "toxicity" in scores else None
    return Label(True, next((category for head, category in CATEGORY_OF.items() if head in high), None))
