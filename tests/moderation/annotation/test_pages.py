"""Every page as every role, on the sample data."""

import pytest

from moderation.accounts.models import Role, User
from moderation.annotation.models import Assignment, Dispute, Vote
from moderation.annotation.sample import add_sample_labels, add_sample_votes
from moderation.jobs.sweep import work_off

PAGES = {
    "/vote/": Role.ANNOTATOR,
    "/disputes/?show=ended&page=x&assignment=x": Role.MODERATOR,
    "/disputes/{dispute}/": Role.MODERATOR,
    "/doubts/": Role.ADMIN,
    "/assignments/": Role.ADMIN,
    "/assignments/new/?import=x&min_score=NaN": Role.ADMIN,
    "/assignments/{assignment}/": Role.ADMIN,
    "/assignments/agreement/?pool=x": Role.ADMIN,
    "/assignments/votes/": Role.ADMIN,
}
ACTIONS = {
    "/vote/{huge}/": Role.ANNOTATOR,
    "/vote/retract/{huge}/": Role.ANNOTATOR,
    "/disputes/{huge}/adjudicate/0/": Role.MODERATOR,
    "/disputes/{huge}/withdraw/": Role.MODERATOR,
    "/doubts/find/": Role.ADMIN,
    "/doubts/act/": Role.ADMIN,
    "/assignments/{huge}/stop/": Role.ADMIN,
    "/assignments/votes/{huge}/undo/": Role.ADMIN,
}


@pytest.fixture
def posts(make_post):
    texts = [("You stupid fucking idiot", "insult"), ("See you on Monday", "NOT"), ("Lovely weather", "NOT")]
    expected = {make_post(text, language="en").pk: label for text, label in texts * 14}
    add_sample_labels(expected)
    return expected


@pytest.mark.parametrize("role", Role)
def test_each_role_opens_its_pages_and_no_others(role, posts, make_user, client_of):
    add_sample_votes(posts)
    client = client_of(make_user("person", role))
    ids = {"dispute": Dispute.objects.earliest("pk").pk, "assignment": Assignment.objects.get().pk}
    for path, lowest in PAGES.items():
        assert client.get(path.format(**ids)).status_code == (200 if role >= lowest else 403), path
    for path, lowest in ACTIONS.items():
        status = client.post(path.format(huge="9" * 30), {"answer": "offensive"}).status_code
        assert status < 500
        assert (status == 403) == (role < lowest), path


def test_the_sample_gives_every_page_something_to_show(posts, admin, client_of):
    add_sample_votes(posts)
    votes = Vote.objects.count()
    add_sample_votes(posts)
    work_off(["training"])
    client = client_of(admin)
    assert client.get("/vote/").context["dispute"]
    for path in ("/doubts/", "/disputes/?show=split", "/disputes/?show=ended", "/assignments/"):
        assert client.get(path).context["page"].rows, path
    assert all(
        report.overall.posts for report in client.get("/assignments/agreement/").context["reports"][:2]
    )
    samples = User.objects.exclude(pk=admin.pk)
    assert all(user.username.startswith("sample-") and not user.has_usable_password() for user in samples)
    assert Vote.objects.count() == votes
