"""Removes newly scored posts without a person. It writes no label, so no model learns from itself."""

from collections.abc import Sequence
from typing import Any

from moderation.posts import states
from moderation.posts.models import Category, HoldReason, Outcome, Policy, Revision
from moderation.review.automatic.terms import rests_on_terms
from moderation.review.models import ApprovedModel, Decision
from moderation.review.recording import save_decisions, start_decision
from moderation.review.spot_checks.sampling import draw
from moderation.scoring.results import Routed

# These are checked even where the policy asks for no other spot checks.
CHECKED_SHARE = 0.1


def remove_automatically(routed: Sequence[Routed], policy: Policy, **signal: Any) -> None:
    if (threshold := policy.auto_remove_from) is None:
        return
    approved = set(ApprovedModel.objects.values_list("version", flat=True))
    candidates = [each for each in routed if is_candidate(each, policy, threshold, approved)]
    revisions = Revision.objects.in_bulk([each.post.current_id for each in candidates])
    posts = [
        post
        for post, verdict, _ in candidates
        if not rests_on_terms(revisions[post.current_id].text, verdict, threshold)
    ]
    decisions = [
        start_decision(None, post, kind=Decision.Kind.AUTOMATIC, category=post.predicted_category)
        for post in posts
    ]
    for post in posts:
        states.close(post, Outcome.REMOVED)
        states.announce(post, "automatic")
    save_decisions(decisions)
    draw(posts, max(CHECKED_SHARE, policy.spot_check_share), policy)


def is_candidate(routed: Routed, policy: Policy, threshold: float, approved: set[int]) -> bool:
    post, verdict, was_flagged = routed
    if verdict.version is None or verdict.version.pk not in approved or verdict.stand_in:
        return False
    # Anything that people have asked about, labelled or begun to look at stays with people.
    if post.hold_reason != HoldReason.FLAGGED or post.label_id or was_flagged is not None:
        return False
    return (post.score or 0) >= threshold and post.predicted_category not in kept_categories(policy)


def kept_categories(policy: Policy) -> list[str]:
    return [key for key, each in policy.categories.items() if each.leads_to == Category.Consequence.KEEP]
