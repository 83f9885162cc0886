from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from moderation.insights.overview.figures import quality, scores, work
from moderation.posts.models import Policy, Post

PARTS: list[Callable[[QuerySet[Post], Policy], Any]] = [
    work.backlog,
    work.waits,
    work.decisions,
    scores.scores,
    quality.rates,
    quality.versions,
    quality.error_types,
    quality.agreement,
]


def figures_of(
    posts: QuerySet[Post], policy: Policy, progress: Callable[[int, int], None] = lambda *_: None
) -> dict[str, Any]:
    """Each part's figures, by its name."""
    figures = {}
    for done, part in enumerate(PARTS):
        progress(done, len(PARTS))
        figures[part.__name__] = part(posts, policy)
    return figures
