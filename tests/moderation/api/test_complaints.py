import pytest

from moderation.jobs.sweep import work_off
from moderation.posts.models import Post, Revision
from moderation.review.undo import undo
from tests.fixtures.api import RUDE
from tests.fixtures.review import decide


@pytest.fixture
def removed(platform, moderator):
    platform.submit("1", "Du bist ein dummes Arschloch", author="mallory")
    work_off()
    decide(moderator, post := Post.objects.get(), "insult")
    return post


def test_a_report_queues_a_cleared_post(platform):
    platform.submit("1")
    work_off()
    report = {"post_id": "1", "category": "insult", "reporter": 7}
    first, second = (platform.post("/api/v1/reports", report).json() for _ in range(2))
    assert first == second
    assert first["in_queue"]
    assert platform.read(1)["outcome"] == "cleared"
    assert platform.post("/api/v1/reports", report | {"category": "spam"}).status_code == 400


def test_a_removal_comes_with_its_statement_in_the_posts_language(platform, removed):
    statement = platform.read(1)["statement"]
    assert (statement["language"], statement["automated"]) == ("de", False)
    assert platform.changes()[-1]["statement"] == statement


def test_undoing_a_reversal_gives_the_first_statement_again(platform, removed, moderator):
    undo(moderator, decide(moderator, removed, "not_offensive"))
    _, first, kept, again = platform.changes()
    assert (kept["statement"], kept["reversal"]) == (None, True)
    assert again["statement"] == first["statement"] is not None


@pytest.mark.parametrize(
    ("choice", "outcome", "status"), [("uphold", "removed", "upheld"), ("not_offensive", "kept", "reversed")]
)
def test_each_result_of_an_appeal_is_an_event(platform, removed, make_user, choice, outcome, status):
    appeal = platform.post("/api/v1/appeals", {"post_id": "1", "text": "A joke"}).json()
    assert platform.read(1)["appeal"] == appeal
    decide(make_user("other"), removed, choice)
    *earlier, last = platform.changes()
    assert (last["outcome"], last["appeal"]["status"], last["reversal"]) == (
        outcome,
        status,
        outcome == "kept",
    )
    assert [change["appeal"] for change in earlier] == [None, None]


def test_only_a_removal_can_be_appealed(platform):
    platform.submit("1")
    assert platform.post("/api/v1/appeals", {"post_id": "1"}).status_code == 409


@pytest.mark.parametrize("body", [{"post_id": "1"}, {"author": "mallory"}])
def test_erasure_lasts(platform, removed, body):
    assert [platform.post("/api/v1/erasures", body).json()["posts"] for _ in range(2)] == [1, 0]
    assert platform.submit("1", RUDE, author="mallory")["change"] == "unchanged"
    assert list(Revision.objects.values_list("text", "author")) == [("", "")]
    assert platform.read(1)["erased"]


def test_a_comment_without_an_id_is_erased_by_its_text(platform):
    platform.post("/v1/moderations", {"input": RUDE})
    assert platform.post("/api/v1/erasures", {"text": RUDE}).json() == {"posts": 1}
    platform.post("/v1/moderations", {"input": RUDE})
    assert Revision.objects.get().text == ""


def test_another_source_is_out_of_reach(make_platform, removed):
    other = make_platform("other")
    for path in ("reports", "appeals", "erasures"):
        assert other.post(f"/api/v1/{path}", {"post_id": "1"}).status_code == 404
    assert other.post("/api/v1/erasures", {"author": "mallory"}).json() == {"posts": 0}
    assert other.post("/api/v1/erasures", {}).status_code == 400


def test_an_erased_post_still_answers_to_the_id_that_was_made_from_its_text(platform):
    post_id = platform.submit(None)["id"]
    erasures = [platform.post("/api/v1/erasures", {"post_id": post_id}).json() for _ in range(2)]
    assert erasures == [{"posts": 1}, {"posts": 0}]
    assert platform.read(post_id).items() >= {"id": post_id, "erased": True}.items()
