"""A removal's statement of reasons, as text and as data. Neither holds the post's text or author."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils import translation

from moderation.posts.models import Policy, Post
from moderation.review.models import Decision
from moderation.review.reasons.wording import WORDINGS
from moderation.review.removals import removals_of

# The nearest categories of the European Commission's transparency database.
DSA_CATEGORIES = {"insult": "CYBER_VIOLENCE", "abuse": "ILLEGAL_OR_HARMFUL_SPEECH", "threat": "VIOLENCE"}


class Statement(NamedTuple):
    language: str
    text: str
    # Under the field names of the transparency database.
    data: dict[str, Any]
    automated: bool


def statements_for(posts: Sequence[Post], policy: Policy) -> dict[int, Statement]:
    """By post id, for those with a removal that stands."""
    removals = removals_of(posts)
    return {post.pk: statement_of(removals[post.pk], post, policy) for post in posts if post.pk in removals}


def statement_of(removal: Decision, post: Post, policy: Policy) -> Statement:
    language = language_of(removal, post, policy)
    words = WORDINGS[language]
    automated, final = removal.kind == Decision.Kind.AUTOMATIC, removal.kind == Decision.Kind.APPEAL
    detected = removal.origin == Decision.Origin.MODEL or bool(
        removal.prediction and removal.prediction.flagged
    )
    name, description = rule_of(removal, policy, language)
    explanation = words.rule.format(name=name) + (f": {description}" if description else ".")
    decider = words.automated if automated else words.on_appeal if final else words.by_person
    facts = " ".join([words.origins[removal.origin], words.detected[detected], decider])
    restriction = words.restriction.format(
        posted=post.posted_at.strftime(words.date_format),
        removed=removal.created_at.strftime(words.date_format),
    )
    redress = words.further_redress if final else f"{words.how_to_appeal} {words.further_redress}"
    reported = removal.origin == Decision.Origin.REPORT
    data = {
        "puid": f"flagdesk-{removal.post_id}-{removal.pk}",
        "decision_visibility": ["DECISION_VISIBILITY_CONTENT_REMOVED"],
        "decision_ground": "DECISION_GROUND_INCOMPATIBLE_CONTENT",
        "incompatible_content_ground": name,
        "incompatible_content_explanation": explanation,
        "decision_facts": facts,
        "category": "STATEMENT_CATEGORY_" + DSA_CATEGORIES.get(removal.category, "OTHER_VIOLATION_TC"),
        "content_type": ["CONTENT_TYPE_TEXT"],
        "content_date": post.posted_at.date().isoformat(),
        "application_date": removal.created_at.date().isoformat(),
        "source_type": "SOURCE_TYPE_OTHER_NOTIFICATION" if reported else "SOURCE_VOLUNTARY",
        "automated_detection": "Yes" if detected else "No",
        "automated_decision": "AUTOMATED_DECISION_FULLY" if automated else "AUTOMATED_DECISION_NOT_AUTOMATED",
    }
    return Statement(language, "\n\n".join([f"{restriction} {explanation}", facts, redress]), data, automated)


def language_of(removal: Decision, post: Post, policy: Policy) -> str:
    """An edit may have changed the post's language; the model that scored the removed text knows it."""
    language = removal.prediction.model_version.language if removal.prediction else post.language
    return next(code for code in (language, policy.default_language, "en") if code in WORDINGS)


def rule_of(removal: Decision, policy: Policy, language: str) -> tuple[str, str]:
    category = policy.categories.get(removal.category)
    if category is None:
        return WORDINGS[language].no_category, ""
    with translation.override(language):
        return category.title, category.description_shown
