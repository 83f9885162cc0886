"""Some weeks of work on the scored sample posts, through the actions that people use."""

from django.db.models import OuterRef, Subquery

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.annotation.sample import add_sample_votes, sample_account
from moderation.posts import states
from moderation.posts.models import Label, OutcomeEvent, Policy, Post, Revision
from moderation.posts.policy import current_policy
from moderation.review.models import Report, SpotCheck
from moderation.review.spot_checks.sampling import draw
from moderation.scoring.learning.actions import add_sample_candidates
from moderation.scoring.models import Prediction
from moderation.site.demo import requests
from moderation.site.demo.accounts import MODERATORS
from moderation.site.demo.deciding import date_wait, work_queue
from moderation.site.demo.posts import SOURCE, expected_labels, for_votes, sample_posts

# Far more than a real site would check, so that 200 posts give an estimate.
SPOT_CHECK_SHARE = 0.5


@action(Role.ADMIN)
def add_sample_history(actor: User | None) -> None:
    policy, expected = current_policy(), expected_labels()
    moderators = [sample_account(name, Role.MODERATOR) for name in MODERATORS]
    voted_on = for_votes(expected)
    # Whoever was quicker than this job keeps their work.
    free = sample_posts().filter(label=None, claimed_by=None, erased_at=None, disputes=None)
    free = free.exclude(pk__in=voted_on).select_related("revision").order_by("posted_at")
    requests.add_reports(free.all(), expected, policy)
    date_arrivals(policy)
    work_queue(list(free.filter(queue_at__isnull=False)), expected, moderators, policy)
    requests.add_appeals(moderators, policy)
    requests.add_proposals(moderators[0])
    add_sample_votes(voted_on, moderators[0])
    add_sample_candidates(actor, SOURCE)
    User.objects.filter(username__in=MODERATORS).update(is_active=False)
    audit(actor, "add_sample_history", SOURCE)


def date_arrivals(policy: Policy) -> None:
    """As if each post had arrived, been scored, reported and drawn for a spot check when it was posted."""
    posts = sample_posts()
    SpotCheck.objects.filter(revision__post__in=posts).delete()
    with states.changing(posts.values_list("pk", flat=True), "scoring") as locked:
        draw(
            [post for post in locked if post.flagged is False and not post.label_id], SPOT_CHECK_SHARE, policy
        )
        for post in locked:
            post.created_at = post.posted_at
            date_wait(post, post.posted_at)
    of_post = Subquery(Post.objects.filter(pk=OuterRef("post")).values("posted_at"))
    of_revision = Subquery(Revision.objects.filter(pk=OuterRef("revision")).values("created_at"))
    Revision.objects.filter(post__in=posts).update(created_at=of_post)
    Report.objects.filter(post__in=posts).update(created_at=of_post)
    OutcomeEvent.objects.filter(post__in=posts, cause="scoring").update(at=of_post)
    Prediction.objects.filter(revision__post__in=posts).update(created_at=of_revision)
    imported = Label.objects.filter(revision__post__in=posts, origin=Label.Origin.IMPORTED)
    imported.update(created_at=of_revision)
