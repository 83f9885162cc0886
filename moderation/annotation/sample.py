"""Sample labels and votes, so that a demo site has doubts, disputes and agreement to show.

Both steps take the same 60 or so posts: by id, the label that each should have, "NOT" or a category's key.
"""

import random
from collections.abc import Mapping

from django.db import transaction

from moderation.accounts.models import Role, User
from moderation.annotation.adjudication import adjudicate, split_disputes
from moderation.annotation.answers import Answer
from moderation.annotation.disputes import open_disputes, unsettled
from moderation.annotation.doubts.tasks import start_doubts
from moderation.annotation.models import Assignment, Dispute
from moderation.annotation.voting import cast_vote
from moderation.posts import states
from moderation.posts.models import Label, Policy
from moderation.posts.policy import current_policy

# Each sample account errs on every so-many-th post, so that their reliabilities differ.
ERRS_EVERY = {"sample-annotator-1": 23, "sample-annotator-2": 11, "sample-annotator-3": 6}
WRONG_LABEL_EVERY = 5
ASSIGNMENT = "Sample assignment"


def halves(expected: Mapping[int, str]) -> tuple[list[int], list[int]]:
    shuffled = random.Random(0).sample(list(expected), len(expected))
    return shuffled[::2], shuffled[1::2]


def add_sample_labels(expected: Mapping[int, str]) -> None:
    """Before they are scored, half of the posts get an imported label, some of them wrong."""
    policy = current_policy()
    with states.changing(halves(expected)[0], "edit") as posts:
        for number, post in enumerate(posts):
            answer = sample_answer(expected[post.pk], policy, wrong=number % WRONG_LABEL_EVERY == 0)
            post.label = Label.objects.create(
                revision_id=post.current_id,
                offensive=bool(answer.offensive),
                category=answer.category,
                origin=Label.Origin.IMPORTED,
            )


@transaction.atomic
def add_sample_votes(expected: Mapping[int, str], adjudicator: User | None = None) -> None:
    """Once. Half of the labelled posts are disputed, and the unlabelled ones go into an assignment."""
    if User.objects.filter(username__in=ERRS_EVERY).exists():
        return
    policy = current_policy()
    voters = [sample_account(name, Role.ANNOTATOR) for name in ERRS_EVERY]
    labelled, assigned = halves(expected)
    assignment = Assignment.objects.create(name=ASSIGNMENT, votes_needed=len(voters), is_random=True)
    with states.changing(assigned, "votes") as locked:
        open_disputes(None, locked, Dispute.Reason.ASSIGNED, assignment)
    with states.changing(labelled, "votes") as locked:
        open_disputes(None, locked[::2], Dispute.Reason.DOUBT)

    own = unsettled().filter(post__in=expected, status=Dispute.Status.OPEN, votes=None)
    for number, dispute in enumerate(own.order_by("pk"), 1):
        chosen = (voters * 2)[number % len(voters) :][: min(dispute.votes_needed, len(voters))]
        # Every fourth post is left one vote short, for whoever tries the demo.
        for voter in chosen[: -1 if number % 4 == 0 else None]:
            wrong = number % ERRS_EVERY[voter.username] == 1
            answer = sample_answer(expected[dispute.post_id], policy, wrong)
            cast_vote(voter, dispute.pk, answer._replace(comment="A sample vote."), policy)
    if adjudicator:
        for dispute in list(split_disputes().filter(post__in=expected))[2::3]:
            answer = sample_answer(expected[dispute.post_id], policy, wrong=False)
            ruling = answer._replace(comment="A sample adjudication.")
            adjudicate(adjudicator, dispute.pk, dispute.post.version, ruling, policy)
    User.objects.filter(username__in=ERRS_EVERY).update(is_active=False)
    start_doubts(None)


def sample_account(name: str, role: Role) -> User:
    user = User(username=name, role=role)
    user.set_unusable_password()
    user.save()
    return user


def sample_answer(expected: str, policy: Policy, wrong: bool) -> Answer:
    if (expected != "NOT") == wrong:
        return Answer(False)
    return Answer(True, expected if expected in policy.categories else "")
