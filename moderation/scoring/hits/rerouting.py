"""Gives undecided posts the outcome that follows from new hits. The preview and the refresh share this."""

from collections.abc import Mapping, Sequence

from lexicon.terms import Hit, combined_score
from moderation.posts.models import HoldReason, Outcome, Post
from moderation.posts.policy import current_policy
from moderation.scoring.catalogue import active_version
from moderation.scoring.models import Prediction
from moderation.scoring.results import route

WORD_LIST_THRESHOLD = 0.5


class Rerouter:
    def __init__(self, language: str) -> None:
        self.policy = current_policy()
        version = active_version(language)
        self.scores_by_terms = version is not None and version.is_word_list

    def reroute(self, hits: Mapping[Post, Sequence[Hit]]) -> list[Post]:
        """Changes the undecided posts in memory, and returns them. No model runs."""
        posts = [
            post
            for post in hits
            if post.outcome in (Outcome.HELD, Outcome.CLEARED)
            and post.score is not None
            and not post.judgement
        ]
        flagged = self._flagged_by_terms(posts, hits) if self.scores_by_terms else _flagged_by_model(posts)
        for post in posts:
            has_term = any(hit.always_flag for hit in hits[post])
            reason = HoldReason.FLAGGED if post in flagged else HoldReason.TERM if has_term else ""
            if post.flagged != bool(reason):
                post.flagged = bool(reason)
                route(post, reason, self.policy)
        return posts

    def _flagged_by_terms(self, posts: list[Post], hits: Mapping[Post, Sequence[Hit]]) -> set[Post]:
        threshold = WORD_LIST_THRESHOLD if self.policy.threshold is None else self.policy.threshold
        return {post for post in posts if combined_score(hits[post]) >= threshold}


def _flagged_by_model(posts: list[Post]) -> set[Post]:
    """`Post.flagged` includes the terms' say, so the prediction must tell."""
    unclear = [post.revision_id for post in posts if post.flagged and post.hold_reason != HoldReason.FLAGGED]
    predictions = Prediction.objects.filter(revision__in=unclear).order_by("pk")
    latest = dict(predictions.values_list("revision_id", "flagged"))
    return {post for post in posts if post.hold_reason == HoldReason.FLAGGED or latest.get(post.current_id)}
