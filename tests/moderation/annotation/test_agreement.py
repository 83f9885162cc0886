import pytest

from moderation.annotation.agreement import agreement_report
from moderation.annotation.models import Vote
from moderation.jobs.sweep import work_off
from moderation.posts.models import Policy
from moderation.posts.policy import current_policy
from tests.fixtures.voting import CANNOT_TELL, FINE, INSULT, assign_posts, decide_as, vote


def test_krippendorffs_binary_example_stays_apart_from_disputed_posts(voters, make_post, disputed_post):
    """From "Computing Krippendorff's Alpha-Reliability" (2011), example A."""
    posts = [make_post() for _ in range(10)]
    assign_posts(posts, is_random=True)
    vote(voters[2], posts[0], CANNOT_TELL)
    for user, answers in zip(voters, ["0100000010", "1110010000"], strict=False):
        for post, answer in zip(posts, answers, strict=True):
            vote(user, post, INSULT if answer == "1" else FINE)
    disputed = disputed_post()
    vote(voters[0], disputed, FINE)
    vote(voters[1], disputed, INSULT)

    report = agreement_report(Vote.Pool.RANDOM, current_policy())
    assert report.overall == (pytest.approx(0.095, abs=0.001), 10, 20)
    (pair,) = report.pairs
    assert pair[2:] == (pytest.approx(1 / 11), 0.6, 10)
    assert {(row.name, row.votes) for row in report.annotators} == {("voter1", 10), ("voter2", 10)}
    assert agreement_report(Vote.Pool.DISPUTED, current_policy()).overall.posts == 1


@pytest.mark.parametrize("named", [False, True])
def test_moderators_count_but_are_named_only_by_policy(named, admin, make_user, voters, client_of, held_post):
    post = held_post()
    Policy.objects.update(double_check_share=1, name_moderators=named)
    decide_as(make_user("decider"), post, "accept")
    work_off(["general"])
    vote(voters[0], post, FINE)
    vote(make_user("colleague"), post, FINE)
    page = client_of(admin).get("/assignments/agreement/")
    assert page.context["report"].overall.votes == 3
    assert [name in page.text for name in ("voter1", "decider", "colleague")] == [True, named, named]
