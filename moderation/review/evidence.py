"""All that a moderator is shown about a post."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.shortcuts import get_object_or_404

from moderation.annotation.models import Dispute
from moderation.posts.models import Category, HoldReason, Outcome, Policy, Post, Revision
from moderation.review.appeals.judges import open_appeal
from moderation.review.choices import ACCEPT, CONFIRM, NOT_OFFENSIVE, OVERRIDE, RELABEL, Offer, offer
from moderation.review.models import Appeal
from moderation.review.reports.summary import Summary, summary_of
from moderation.scoring.highlight import highlight
from moderation.scoring.models import Hit, Prediction

AUTHOR_POSTS = 200
EXCERPT_CHARACTERS = 320
LISTED_FIELDS = [
    *("source", "external_id", "language", "posted_at", "erased_at", "outcome", "hold_reason"),
    *("score", "flagged", "predicted_category", "revision__text", "revision__author"),
    *("label__offensive", "label__category", "label__target"),
]


@dataclass
class Evidence:
    post: Post
    policy: Policy
    appeal: Appeal | None = None
    # The post has a newer text than the appealed one, which `post` shows.
    edited_since: bool = False

    @cached_property
    def reports(self) -> Summary | None:
        return summary_of(self.post)

    @cached_property
    def hits(self) -> list[Hit]:
        return list(Hit.objects.filter(revision=self.post.current_id))

    @cached_property
    def terms(self) -> list[Hit]:
        """One hit per term, strongest first."""
        return sorted({hit.term: hit for hit in self.hits}.values(), key=lambda hit: -hit.score)

    @cached_property
    def prediction(self) -> Prediction | None:
        predictions = Prediction.objects.filter(revision=self.post.current_id)
        return predictions.select_related("model_version").order_by("pk").last()

    @property
    def spans(self) -> list[list[int]]:
        return self.prediction.spans if self.prediction else []

    @property
    def html(self) -> str:
        return highlight(self.post.current.text, self.hits, self.spans)

    @cached_property
    def parent(self) -> Post | None:
        if not self.post.parent:
            return None
        siblings = Post.objects.filter(source=self.post.source)
        return siblings.filter(external_id=self.post.parent).select_related("revision").first()

    @cached_property
    def author_outcomes(self) -> list[tuple[Outcome, int]]:
        """How the author's latest other posts in this source ended."""
        if not self.post.current.author:
            return []
        others = Revision.objects.filter(author=self.post.current.author, post__revision=F("pk"))
        rows = others.exclude(post=self.post).order_by("-pk").values_list("post__source", "post__outcome")
        counts = Counter(outcome for source, outcome in rows[:AUTHOR_POSTS] if source == self.post.source)
        return [(outcome, counts[outcome]) for outcome in reversed(Outcome) if counts[outcome]]

    @cached_property
    def verdict_offers(self) -> list[Offer]:
        names = [NOT_OFFENSIVE] if self.post.flagged is None else [ACCEPT, OVERRIDE]
        return [offer(name, self.post, self.policy) for name in names]

    @cached_property
    def settled_dispute(self) -> Dispute | None:
        return self.post.disputes.filter(settled_label=self.post.label).first()

    @property
    def confirmation(self) -> Offer | None:
        settled = self.post.hold_reason == HoldReason.SETTLED and self.post.label
        return offer(CONFIRM, self.post, self.policy) if settled else None

    @property
    def category_offers(self) -> list[tuple[Category, Offer]]:
        categories = self.policy.offered_categories
        return [(category, offer(RELABEL + category.key, self.post, self.policy)) for category in categories]


def evidence_for(post_id: int, policy: Policy) -> Evidence:
    """Under appeal, the post is shown as it was when it was removed."""
    post = get_object_or_404(Post.objects.select_related("revision", "label"), pk=post_id)
    appeal = open_appeal(post_id)
    if appeal is None or appeal.removal.revision_id == post.revision_id:
        return Evidence(post, policy, appeal)
    post.revision, post.label = appeal.removal.revision, appeal.removal.label
    if verdict := appeal.removal.prediction:
        post.score, post.flagged, post.predicted_category = verdict.score, verdict.flagged, verdict.category
    return Evidence(post, policy, appeal, edited_since=True)


def listed_posts(ids: Sequence[int]) -> list[Post]:
    """In the order given, for review/rows.html."""
    posts = Post.objects.select_related("revision", "label").only(*LISTED_FIELDS).in_bulk(ids)
    return [posts[pk] for pk in ids if pk in posts]


def excerpts(posts: Sequence[Post]) -> list[tuple[Post, str]]:
    """Each post with the start of its text, hits marked."""
    hits = defaultdict(list)
    for hit in Hit.objects.filter(
        revision__in=[post.revision_id for post in posts], end__lte=EXCERPT_CHARACTERS
    ):
        hits[hit.revision_id].append(hit)
    return [(post, highlight(shorten(post.current.text), hits[post.current_id])) for post in posts]


def shorten(text: str) -> str:
    return text if len(text) <= EXCERPT_CHARACTERS else text[:EXCERPT_CHARACTERS] + "…"
