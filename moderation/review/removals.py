"""Which decision a post's removal rests on."""

from collections.abc import Iterable

from moderation.posts.models import Outcome, Post
from moderation.review.models import Decision


def removals_of(posts: Iterable[Post]) -> dict[int, Decision]:
    """By post id: the last word on the current text if that removed it, else on the latest removed text."""
    current = {post.pk: post.revision_id for post in posts}
    rulings = Decision.objects.filter(post__in=current).rulings().select_related("prediction__model_version")
    last_words = {decision.revision_id: decision for decision in rulings.order_by("pk")}
    removals = [decision for decision in last_words.values() if decision.outcome == Outcome.REMOVED]
    removals.sort(
        key=lambda decision: (decision.revision_id == current[decision.post_id], decision.revision_id)
    )
    return {decision.post_id: decision for decision in removals}
