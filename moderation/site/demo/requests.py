"""Sample reports, appeals and proposed terms."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet

from moderation.accounts.models import User
from moderation.accounts.refusals import Conflict
from moderation.curation.proposals import propose_term
from moderation.posts import states
from moderation.posts.models import Outcome, Policy, Post
from moderation.review.appeals.actions import file_appeal
from moderation.review.choices import NOT_OFFENSIVE, UPHOLD, Choice
from moderation.review.models import Appeal, Decision
from moderation.review.reports.actions import report_post
from moderation.site.demo.deciding import NOTE, date_wait, decide_at
from moderation.site.demo.posts import sample_posts

REPORTED_EVERY = 6
# By the post that holds them. Those that the lexicon has already are passed over.
WORDS = {
    "demo-005": "smug little twerp",
    "demo-018": "gutless",
    "demo-046": "two-faced",
    "demo-052": "talentless",
    "demo-116": "Fliegenfänger",
    "demo-160": "Kellerkinder",
    "demo-195": "Wichtigtuer",
    "demo-197": "Jammerlappen",
}


def add_reports(posts: QuerySet[Post], expected: dict[int, str], policy: Policy) -> None:
    offensive = [post for post in posts if expected.get(post.pk, "NOT") != "NOT"]
    for number, post in enumerate(offensive[::-REPORTED_EVERY]):
        category = expected[post.pk] if expected[post.pk] in policy.categories else ""
        for reporter in range(number % 3 + 1):
            report_post(None, post.pk, category, "A sample report.", f"sample-reporter-{reporter}")


def add_appeals(moderators: list[User], policy: Policy) -> None:
    """The two mildest removals are reversed and upheld; two more are left open."""
    removals = Decision.objects.filter(moderator__in=moderators, outcome=Outcome.REMOVED)
    mildest = removals.order_by("post__score", "pk")[:4]
    for removal, result in zip(mildest, (NOT_OFFENSIVE, UPHOLD, None, None), strict=False):
        appeal = file_appeal(None, removal.post_id, "A sample appeal: I did not mean it that way.")
        left = appeal.created_at - removal.created_at
        filed = removal.created_at + min(timedelta(hours=5), left / 3)
        closed = filed + min(timedelta(hours=20), left / 3) if result else None
        with states.changing([removal.post_id], "appeal") as (post,):
            date_wait(post, filed)
        if result and closed:
            other = next(each for each in moderators if each != removal.moderator)
            decide_at(closed, other, removal.post_id, Choice(result, note=NOTE), policy)
        Appeal.objects.filter(pk=appeal.pk).update(created_at=filed, closed_at=closed)


def add_proposals(moderator: User) -> None:
    for post in sample_posts().filter(external_id__in=WORDS, erased_at=None):
        with suppress(Conflict):
            propose_term(moderator, post, WORDS[post.external_id])
