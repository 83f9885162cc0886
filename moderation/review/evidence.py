"""All that a moderator is shown about a post."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.http import Http404

from moderation.annotation.models import Dispute
from moderation.posts.models import Category, HoldReason, Outcome, Policy, Post, Revision
from moderation.posts.prepared import Prepared
from moderation.review.appeals.judges import open_appeal
from moderation.review.choices import ACCEPT, CONFIRM, NOT_OFFENSIVE, OVERRIDE, RELABEL, Offer, offer
from moderation.review.models import Appeal
from moderation.review.reports.summary import Summary, summary_of
from moderation.scoring.highlight import highlight
from moderation.scoring.models import Hit, ModelVersion, Prediction

AUTHOR_POSTS = 200

POST = Prepared(lambda pk: Post.objects.filter(pk=pk))
REVISION = Prepared(lambda pk: Revision.objects.filter(pk=pk))
HITS = Prepared(lambda revision: Hit.objects.filter(revision=revision))
PREDICTION = Prepared(lambda revision: Prediction.objects.filter(revision=revision).order_by("-pk")[:1])
MODEL = Prepared(lambda pk: ModelVersion.objects.filter(pk=pk).defer("details"))
OTHERS_OF_AUTHOR = Prepared(
    lambda author, post: (
        Revision.objects.filter(author=author, post__revision=F("pk"))
        .exclude(post=post)
        .order_by("-pk")
        .values_list("post__source", "post__outcome")[:AUTHOR_POSTS]
    )
)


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
        return HITS.objects(self.post.current_id)

    @cached_property
    def terms(self) -> list[Hit]:
        """One hit per term, strongest first."""
        return sorted({hit.term: hit for hit in self.hits}.values(), key=lambda hit: -hit.score)

    @cached_property
    def prediction(self) -> Prediction | None:
        if prediction := PREDICTION.first(self.post.current_id):
            (prediction.model_version,) = MODEL.objects(prediction.model_version_id)
        return prediction

    @property
    def spans(self) -> list[list[int]]:
        """In a post that the model lets pass, even its most offensive word says nothing."""
        return self.prediction.spans if self.prediction and self.prediction.flagged else []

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
        rows = OTHERS_OF_AUTHOR.rows(self.post.current.author, self.post.pk)
        counts = Counter(outcome for source, outcome in rows if source == self.post.source)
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
    def basis_of_offers(self) -> list[object]:
        """All that the buttons for the verdict and the categories depend on; their HTML is kept under it."""
        categories = [(c.key, c.name, c.leads_to, c.offered) for c in self.policy.categories.values()]
        settled = self.post.hold_reason == HoldReason.SETTLED
        return [categories, self.post.flagged, self.post.predicted_category, settled]

    @property
    def category_offers(self) -> list[tuple[Category, Offer]]:
        categories = self.policy.offered_categories
        return [(category, offer(RELABEL + category.key, self.post, self.policy)) for category in categories]


def evidence_for(post_id: int, policy: Policy) -> Evidence:
    """Under appeal, the post is shown as it was when it was removed."""
    if post_id >= 2**63 or (post := POST.first(post_id)) is None:
        raise Http404
    post.revision = REVISION.first(post.revision_id)
    appeal = open_appeal(post_id)
    if appeal is None or appeal.removal.revision_id == post.revision_id:
        return Evidence(post, policy, appeal)
    post.revision, post.label = appeal.removal.revision, appeal.removal.label
    if verdict := appeal.removal.prediction:
        post.score, post.flagged, post.predicted_category = verdict.score, verdict.flagged, verdict.category
    return Evidence(post, policy, appeal, edited_since=True)
