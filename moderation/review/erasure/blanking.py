"""Blanks everything that holds or hints at a post's words. Scores, labels, outcomes and counts stay."""

from collections.abc import Sequence

from django.utils import timezone

from moderation.annotation import erasure as annotation
from moderation.annotation.disputes import withdraw_disputes
from moderation.curation import erasure as curation
from moderation.posts import states
from moderation.posts.models import Outcome, Post, Revision
from moderation.posts.tombstones import erased_id
from moderation.review.erasure.quotes import blank_quotes
from moderation.review.models import Appeal, Decision, Report, Skip
from moderation.scoring.models import Hit, Prediction


def blank_posts(post_ids: Sequence[int], spare_appeals: bool = False) -> int:
    """Returns how many were newly erased."""
    with states.changing(post_ids, "erasure") as locked:
        # Looked up under the lock, which filing an appeal takes too.
        open_appeals = Appeal.objects.filter(post__in=post_ids, status=Appeal.Status.OPEN)
        appealed = set(open_appeals.values_list("post", flat=True))
        posts = [
            post for post in locked if not post.erased_at and not (spare_appeals and post.pk in appealed)
        ]
        for post in posts:
            if post.outcome in (Outcome.PENDING, Outcome.HELD) or post.pk in appealed:
                # The platform is waiting for a word that will not come.
                states.announce(post, "erasure")
            post.erased_at, post.link, post.extra = timezone.now(), "", {}
            post.external_id = erased_id(post.external_id)
        if posts:
            blank_related(posts)
    return len(posts)


def blank_related(posts: Sequence[Post]) -> None:
    ids = [post.pk for post in posts]
    revisions = Revision.objects.filter(post__in=ids)
    blank_quotes(posts, [words for row in revisions.values_list("text", "author") for words in row])
    revisions.update(text="", author="")
    Hit.objects.filter(revision__in=revisions).delete()
    Prediction.objects.filter(revision__in=revisions).update(spans=[], awaits_rescoring=False)
    Decision.objects.filter(post__in=ids).exclude(note="").update(note="")
    Report.objects.filter(post__in=ids).update(comment="", reporter="")
    appeals = Appeal.objects.filter(post__in=ids)
    appeals.update(text="")
    appeals.filter(status=Appeal.Status.OPEN).update(status=Appeal.Status.LAPSED, closed_at=timezone.now())
    Skip.objects.filter(post__in=ids).delete()
    withdraw_disputes(posts)
    annotation.forget_posts(ids)
    curation.forget_posts(ids)
