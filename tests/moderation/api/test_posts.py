import json
from datetime import UTC, datetime

import pytest

from moderation.accounts.models import AuditEntry
from moderation.jobs.sweep import work_off
from moderation.posts.models import Post, Revision
from tests.fixtures.api import POLITE, RUDE


def test_a_post_is_pending_until_it_is_scored(platform):
    assert platform.submit("1", RUDE) == {"id": "1", "change": "added", "outcome": "pending"}
    platform.submit(2)
    work_off()
    rude = platform.read(1)
    assert (rude["outcome"], rude["hold_reason"], rude["flagged"]) == ("held", "flagged", True)
    assert platform.read(2)["outcome"] == "cleared"


def test_all_fields_are_kept(platform):
    fields = {"thread": "t", "parent": "p", "link": "https://forum.example/1", "extra": {"likes": [3]}}
    platform.submit(
        "a/b ü", "007", author="Ayşe", language="de-AT", time="2026-05-01T12:00:00+02:00", **fields
    )
    post = Post.objects.get()
    assert {name: getattr(post, name) for name in fields} == fields
    assert (post.current.text, post.current.author, post.language) == ("007", "Ayşe", "de")
    assert post.posted_at == datetime(2026, 5, 1, 10, tzinfo=UTC)
    assert platform.read("a%2Fb%20%C3%BC")["id"] == "a/b ü"


def test_sending_again_changes_nothing_and_another_text_is_an_edit(platform):
    platform.submit("1")
    work_off()
    assert platform.submit("1") == {"id": "1", "change": "unchanged", "outcome": "cleared"}
    assert platform.submit("1", RUDE) == {"id": "1", "change": "edited", "outcome": "pending"}
    assert Revision.objects.count() == AuditEntry.objects.filter(action="submit_posts").count() == 2


def test_a_batch_without_ids_is_idempotent(platform):
    batch = {"posts": [{"text": POLITE}, {"text": POLITE}, {"text": RUDE}]}
    first, second = (platform.post("/api/v1/batches", batch).json()["posts"] for _ in range(2))
    assert [receipt["id"] for receipt in first] == [receipt["id"] for receipt in second]
    assert {receipt["change"] for receipt in second} == {"unchanged"}
    assert Post.objects.count() == 3


def test_a_batch_takes_as_many_queries_as_a_post(platform, django_assert_max_num_queries):
    with django_assert_max_num_queries(12):
        platform.post("/api/v1/batches", {"posts": [{"id": n, "text": POLITE} for n in range(1000)]})
    assert Post.objects.count() == 1000


def test_sources_are_apart(make_platform):
    forum, shop = make_platform("forum"), make_platform("shop")
    forum.submit("1", RUDE)
    work_off()
    assert shop.get("/api/v1/posts/1").status_code == 404
    assert shop.changes() == []
    assert shop.submit("1")["change"] == "added"


def test_half_an_emoji_and_nul_are_repaired(platform):
    body = rb'{"id": "1", "text": "cut \ud83d\u0000 \ud83d\ude00 \\ud83d", "extra": {"\u0000": "\udc00"}}'
    assert platform.post("/api/v1/posts", body).status_code == 200
    post = Post.objects.get()
    assert (post.current.text, post.extra) == ("cut \ufffd\ufffd 😀 \\ud83d", {"\ufffd": "\ufffd"})


@pytest.mark.parametrize(
    "bad",
    [
        {"text": " "},
        {"text": None},
        {"text": "a" * 100_001},
        {"id": ""},
        {"id": 1.5},
        {"id": True},
        {"id": 10**30},
        {"author": "a" * 201},
        {"language": "Klingon"},
        {"time": "0001-01-01T00:00:00+14:00"},
        {"link": "javascript:alert(1)"},
        {"extra": {"a": "b" * 10_000}},
        {"extra": {"a": json.loads("[" * 60 + "]" * 60)}},
        {"auhtor": "me"},
    ],
    ids=lambda bad: next(iter(bad)),
)
def test_a_bad_post_is_named_and_its_batch_is_not_stored(platform, bad):
    response = platform.post("/api/v1/batches", {"posts": [{"text": POLITE}, {"text": POLITE, **bad}]})
    assert response.status_code == 422
    assert response.json()["problems"][0]["field"] == f"posts.1.{next(iter(bad))}"
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"text": NaN}', b'{"text": "\xff"}', b"[" * 9000, b""], ids=len
)
@pytest.mark.parametrize("path", ["/api/v1/posts", "/v1alpha1/comments:analyze", "/v1/moderations"])
def test_a_broken_body_is_refused_in_json(platform, path, body):
    response = platform.post(path, body)
    assert response.status_code in (400, 422)
    assert response.json()


@pytest.mark.parametrize("path", ["/api/v1/posts", "/v1alpha1/comments:analyze", "/v1/moderations"])
def test_a_huge_body_is_refused(platform, settings, path):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    response = platform.post(path, {"text": "a" * 100})
    assert response.status_code == 413
    assert b"100 bytes" in response.content


@pytest.mark.parametrize(
    "path", ["posts/a%01", "events?cursor=-1", f"events?cursor={10**30}", "events?limit=x"]
)
def test_bad_addresses(platform, path):
    assert platform.get(f"/api/v1/{path}").status_code == 422


def test_scoring_stores_nothing_and_agrees_with_the_workers(platform):
    texts = [{"id": "a", "text": RUDE}, {"text": "Merci beaucoup", "language": "fr"}]
    rude, french = platform.post("/api/v1/score", {"posts": texts, "explain": True}).json()["posts"]
    assert not Post.objects.exists()
    assert "idiot" in [RUDE[hit["start"] : hit["end"]] for hit in rude["hits"]]
    assert rude["spans"]
    assert french["score"] is None
    platform.submit("a", RUDE)
    work_off()
    assert platform.read("a")["score"] == rude["score"]
