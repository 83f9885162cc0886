import pytest

from moderation.annotation.assignments import progress_of
from moderation.annotation.blindness import open_to
from moderation.annotation.models import Assignment, Dispute
from moderation.jobs.sweep import work_off
from moderation.posts.models import Import
from tests.fixtures.voting import FINE, INSULT, assign_posts, vote


@pytest.fixture
def send(admin, client_of):
    def post(**data):
        answer = client_of(admin).post("/assignments/new/", {"name": "Test", "votes_needed": 2, **data})
        work_off(["general"])
        return answer

    return post


def assigned():
    return {dispute.post for dispute in Dispute.objects.all()}


def test_an_import_goes_to_the_chosen_annotators(send, voters, make_post):
    entry = Import.objects.create(file_name="posts.csv", added=1)
    ours, _ = make_post(imported_with=entry), make_post()
    send(annotators=[user.pk for user in voters[:2]], **{"import": entry.pk})
    assert assigned() == {ours}
    assert [open_to(user).count() for user in voters] == [1, 1, 0]


def test_a_filter_chooses_the_posts(send, make_post, imported_post):
    ours, *_ = make_post("bridge"), make_post("tunnel"), imported_post("bridge")
    send(q="bridge", labelled="no")
    assert assigned() == {ours}


def test_a_random_sample_leaves_out_posts_that_are_in_a_vote(send, make_post):
    for _ in range(6):
        make_post()
    send(sample_size=4)
    send(sample_size=4)
    assert [each.disputes.count() for each in Assignment.objects.filter(is_random=True).order_by("pk")] == [
        4,
        2,
    ]


def test_what_cannot_work_is_refused_with_a_reason(send, voters, make_post):
    make_post()
    assert "at least that many people" in send(annotators=voters[0].pk).text
    assert "No post matches" in send(source="nowhere").text
    for bad in (
        {"min_score": "NaN"},
        {"votes_needed": 0},
        {"sample_size": "9" * 30},
        {"annotators": "9" * 30},
    ):
        assert "errorlist" in send(**bad).text
    assert not Assignment.objects.exists()


def test_progress_and_stopping(admin, voters, client_of, make_post):
    settled, split, waiting = posts = [make_post() for _ in range(3)]
    assignment = assign_posts(posts)
    for post, answers in ((settled, [FINE, FINE]), (split, [FINE, INSULT]), (waiting, [FINE])):
        for user, answer in zip([voters[0], admin], answers, strict=False):
            vote(user, post, answer)
    ((_, progress),) = progress_of([assignment])
    assert (progress.votes, progress.votes_needed, progress.settled, progress.posts["split"]) == (5, 6, 1, 1)
    client = client_of(admin)
    assert client.get(f"/assignments/{assignment.pk}/").context["people"] == [(admin, None), (voters[0], 3)]
    client.post(f"/assignments/{assignment.pk}/stop/")
    assert list(Dispute.objects.order_by("pk").values_list("status", flat=True)) == [
        "agreed",
        "withdrawn",
        "withdrawn",
    ]
