"""Removes newly scored posts without a person. It writes no label, so no model learns from itself."""

from collections.abc import Sequence
from typing import Any

from moderation.posts import states
from moderation.posts.models import Category, HoldReason, Outcome, Policy
from moderation.review.models import ApprovedModel, Decision
from moderation.review.recording import save_decisions, start_decision
from moderation.review.spot_checks.sampling import draw
from moderation.scoring.models import ModelVersion
from moderation.scoring.results import Routed

# These are checked even where the policy asks for no other spot checks.
CHECKED_SHARE = 0.1


def remove_automatically(routed: Sequence[Routed], policy: Policy, **signal: Any) -> None:
    if policy.auto_remove_from is None:
        return
    approved = set(ApprovedModel.objects.values_list("version", flat=True))
    posts = [each.post for each in routed if is_removable(each, policy, approved)]
    decisions = [
        start_decision(None, post, kind=Decision.Kind.AUTOMATIC, category=post.predicted_category)
        for post in posts
    ]
    for post in posts:
        states.close(post, Outcome.REMOVED)
        states.announce(post, "automatic")
    save_decisions(decisions)
    draw(posts, max(CHECKED_SHARE, policy.spot_check_share), policy)


def is_removable(routed: Routed, policy: Policy, approved: set[int]) -> bool:
    post, verdict = routed.post, routed.verdict
    if verdict.version is None or verdict.version.pk not in approved or verdict.stand_in:
        return False
    # A term that is always flagged may be all that is behind the score.
    if is_word_list(verdict.version) or any(hit.always_flag for hit in verdict.hits):
        return False
    # Anything that people have asked about, judged or begun to look at stays with people.
    if post.hold_reason != HoldReason.FLAGGED or post.label_id or routed.was_flagged is not None:
        return False
    sure = (
        post.score is not None
        and policy.auto_remove_from is not None
        and post.score >= policy.auto_remove_from
    )
    return sure and post.predicted_category not in kept_categories(policy)


def is_word_list(version: ModelVersion) -> bool:
    return version.built_in and version.name == "lexicon"


def kept_categories(policy: Policy) -> list[str]:
    return [key for key, each in policy.categories.items() if each.leads_to == Category.Consequence.KEEP]
