"""How often models and people are right."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from classifiers.quality.rates import Estimate
from moderation.annotation.agreement import agreement_report
from moderation.annotation.models import Vote
from moderation.posts.models import Policy, Post
from moderation.review.counted import verdicts
from moderation.review.spot_checks.rates import error_rates
from moderation.scoring.models import ModelVersion, Prediction

MOST_VERSIONS = 8


def rates(posts: QuerySet[Post], policy: Policy) -> dict[str, Any]:
    found = error_rates(posts)
    names = ("precision", "recall", "wrongly_flagged", "missed")
    estimates: dict[str, Estimate | None] = {name: getattr(found, name) for name in names}
    return {name: each and each._asdict() for name, each in estimates.items()}


def versions(posts: QuerySet[Post], policy: Policy) -> list[dict[str, Any]]:
    """A post counts for the version that scored it last. The newest versions come first."""
    used = ModelVersion.objects.filter(Exists(Prediction.objects.filter(model_version=OuterRef("pk"))))
    rows: list[dict[str, Any]] = []
    for version in used.order_by("-pk"):
        own = posts.filter(verdicts.scored_by(version.pk))
        if len(rows) < MOST_VERSIONS and verdicts.scored(own).filter(verdicts.in_sample()).exists():
            rows.append({"id": version.pk, "name": str(version), **rates(own, policy)})
    return rows


def error_types(posts: QuerySet[Post], policy: Policy) -> dict[str, list[int]]:
    """By type, the wrongly flagged and the missed posts."""
    found = verdicts.mistakes_by_type(posts)
    return {key: [len(found[key, True]), len(found[key, False])] for key in sorted({key for key, _ in found})}


def agreement(posts: QuerySet[Post], policy: Policy) -> list[dict[str, Any]]:
    scope = posts if posts.query.has_filters() else None
    pools = [pool for pool in Vote.Pool if Vote.objects.filter(pool=pool).exists()]
    reports = [agreement_report(pool, policy, details=False, posts=scope) for pool in pools]
    return [
        {
            "pool": each.pool.value,
            "alpha": each.overall.alpha,
            "posts": each.overall.posts,
            "cut": each.is_cut,
        }
        for each in reports
        if each.overall.posts
    ]
