"""Sample labels and votes, so that a demo site has doubts, disputes and agreement to show."""

import random
from collections.abc import Sequence

from django.db import transaction

from moderation.accounts.models import Role, User
from moderation.annotation.answers import Answer
from moderation.annotation.disputes import open_disputes, unsettled
from moderation.annotation.doubts.tasks import start_doubts
from moderation.annotation.models import Assignment, Dispute
from moderation.annotation.voting import cast_vote
from moderation.posts import states
from moderation.posts.models import Label, Policy, Post
from moderation.posts.policy import current_policy

# Each sample account errs on every so-many-th post, so that their reliabilities differ.
ERRS_EVERY = {"sample-annotator-1": 23, "sample-annotator-2": 11, "sample-annotator-3": 6}
WRONG_LABEL_EVERY = 5


@transaction.atomic
def add_sample_votes(posts: Sequence[Post]) -> None:
    """Give about 60 posts labels and votes, once. `extra["expected"]` is "NOT" or a category's key.

    Half of the posts get an imported label, some of them wrong, and half go into an assignment.
    """
    if User.objects.filter(username__in=ERRS_EVERY).exists():
        return
    policy = current_policy()
    voters = [sample_account(name) for name in ERRS_EVERY]
    shuffled = random.Random(0).sample([post.pk for post in posts], len(posts))
    labelled, assigned = shuffled[::2], shuffled[1::2]
    assignment = Assignment.objects.create(name="Sample assignment", votes_needed=len(voters), is_random=True)
    with states.changing(assigned, "votes") as locked:
        open_disputes(None, locked, Dispute.Reason.ASSIGNED, assignment)
    with states.changing(labelled, "edit") as locked:
        for number, post in enumerate(locked):
            offensive, category, *_ = sample_answer(post, policy, wrong=number % WRONG_LABEL_EVERY == 0)
            post.label = Label.objects.create(
                revision_id=post.current_id,
                offensive=bool(offensive),
                category=category,
                origin=Label.Origin.IMPORTED,
            )
        open_disputes(None, locked[: len(locked) // 2], Dispute.Reason.DOUBT)

    for number, dispute in enumerate(
        unsettled().filter(post__in=shuffled).select_related("post").order_by("pk"), 1
    ):
        chosen = (voters * 2)[number % len(voters) :][: min(dispute.votes_needed, len(voters))]
        # Every fourth post is left one vote short, for whoever tries the demo.
        for voter in chosen[: -1 if number % 4 == 0 else None]:
            answer = sample_answer(dispute.post, policy, wrong=number % ERRS_EVERY[voter.username] == 1)
            cast_vote(voter, dispute.pk, answer._replace(comment="A sample vote."), policy)
    User.objects.filter(username__in=ERRS_EVERY).update(is_active=False)
    start_doubts(None)


def sample_account(name: str) -> User:
    user = User(username=name, role=Role.ANNOTATOR)
    user.set_unusable_password()
    user.save()
    return user


def sample_answer(post: Post, policy: Policy, wrong: bool) -> Answer:
    expected = post.extra.get("expected", "NOT")
    if (expected != "NOT") == wrong:
        return Answer(False)
    return Answer(True, expected if expected in policy.categories else "")
