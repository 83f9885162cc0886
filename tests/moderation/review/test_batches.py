import pytest

from moderation.accounts.refusals import Conflict
from moderation.posts.models import Post
from moderation.review import undo
from moderation.review.models import Batch
from moderation.review.similar import similar_posts
from tests.fixtures.review import claim, decide


def outcomes():
    return list(Post.objects.order_by("pk").values_list("outcome", flat=True))


def decide_all(client, query, name="accept", meanwhile=lambda: None):
    preview = client.get(f"/batches/new/?{query}")
    meanwhile()
    client.post("/batches/decide/", {"seen": preview.context["seen"], "name": name})
    return preview


def test_a_bulk_decision_shows_a_count_and_a_sample_and_is_reversed_as_one(moderator, client_of, held_post):
    for _ in range(15):
        held_post(source="flood")
    held_post()
    preview = decide_all(client_of(moderator), "all=1&source=flood")
    assert (preview.context["count"], len(preview.context["rows"])) == (15, 12)
    assert outcomes() == ["removed"] * 15 + ["held"]
    assert undo.undo_batch(moderator, Batch.objects.get()) == 15
    assert outcomes() == ["held"] * 16
    with pytest.raises(Conflict):
        undo.undo_batch(moderator, Batch.objects.get())


def test_only_previewed_posts_that_nobody_touched_are_decided(moderator, admin, client_of, held_post):
    decided, _claimed, _free = held_post(), held_post(), held_post()

    def meanwhile():
        decide(admin, decided, "override")
        claim(admin)
        held_post()

    decide_all(client_of(moderator), "all=1", meanwhile=meanwhile)
    assert outcomes() == ["kept", "held", "removed", "held"]


def test_reversing_a_batch_spares_later_decisions(moderator, admin, client_of, held_post):
    later, _ = held_post(), held_post()
    decide_all(client_of(moderator), "all=1")
    decide(admin, later, "override")
    assert undo.undo_batch(moderator, Batch.objects.get()) == 1
    assert outcomes() == ["kept", "held"]


def test_a_filter_that_makes_no_sense_selects_nothing(moderator, client_of, held_post):
    held_post()
    assert "No posts are selected" in client_of(moderator).get("/batches/new/?all=1&min_score=high").text


def test_a_flood_is_found_through_its_variations(moderator, client_of, held_post):
    first = held_post("@anna everyone in this council is a worthless crook")
    copies = [
        held_post("@ben Everyone in this council is a worthless crook!!! https://example.org/1"),
        held_post("everyone in this council is a worthlessss crook 17"),
    ]
    held_post("Everyone in this council is worth listening to, no crook among them")
    assert sorted(similar_posts(first)) == [post.pk for post in copies]
    decide_all(client_of(moderator), f"similar&post={first.pk}")
    assert outcomes() == ["removed"] * 3 + ["held"]
