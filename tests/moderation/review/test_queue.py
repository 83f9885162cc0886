from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from moderation.posts.models import Category, Post
from moderation.posts.policy import current_policy
from moderation.review import queue
from tests.fixtures.review import at_once, claim, decide


def work_through(moderator):
    order = []
    while pk := claim(moderator):
        order.append(Post.objects.get(pk=pk))
        decide(moderator, order[-1])
    return order


def test_threats_come_first_then_category_and_score(moderator, held_post):
    weak = held_post(score=0.6)
    swearing = held_post(score=0.7, category="profanity")
    strong = held_post(score=0.95)
    threat = held_post(score=0.55, category="threat")
    assert work_through(moderator) == [threat, strong, weak, swearing]


def test_a_post_rises_with_the_wait(moderator, held_post):
    new, old = held_post(score=0.99), held_post(score=0.55)
    Post.objects.filter(pk=old.pk).update(queue_at=F("queue_at") - timedelta(days=1))
    assert work_through(moderator) == [old, new]


def test_reloading_keeps_the_same_post(moderator, held_post):
    first = held_post()
    assert claim(moderator) == first.pk
    held_post(category="threat")
    assert claim(moderator) == first.pk


def test_a_claim_expires(moderator, admin, held_post):
    post = held_post()
    assert (claim(moderator), claim(admin)) == (post.pk, None)
    Post.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    assert (claim(admin), claim(moderator)) == (post.pk, None)


def test_a_skipped_post_goes_to_others_and_comes_back_on_request(moderator, admin, held_post):
    post = held_post()
    claim(moderator)
    queue.skip(moderator, post.pk)
    assert (claim(moderator), claim(admin)) == (None, post.pk)
    queue.skip(admin, post.pk)
    queue.forget_skips(moderator)
    assert claim(moderator) == post.pk


@pytest.mark.django_db(transaction=True)
def test_moderators_who_ask_at_once_get_different_posts(make_user, held_post):
    current_policy()
    posts = [held_post() for _ in range(8)]
    claimed = at_once(claim, [make_user(f"moderator{number}") for number in range(8)])
    assert sorted(claimed) == [post.pk for post in posts]


def test_filters_narrow_the_queue(moderator, client_of, held_post):
    held_post(score=0.99)
    german = held_post("Du Depp", language="de")
    client = client_of(moderator)
    assert client.get("/review/").context["post"] != german
    assert client.get("/review/?language=de").context["post"] == german
    assert "No waiting post matches" in client.get("/review/?language=fr").text


def test_the_screen_shows_the_parent_and_the_authors_earlier_outcomes(
    moderator, client_of, make_post, held_post
):
    make_post("Is the bridge open?", external_id="question")
    decide(moderator, held_post(author="gus"))
    held_post("Look it up, idiot", author="gus", parent="question")
    page = client_of(moderator).get("/review/").text
    assert "Is the bridge open?" in page
    assert "Removed: 1" in page


def test_the_buttons_follow_a_change_of_policy(moderator, client_of, held_post):
    held_post()
    client = client_of(moderator)
    before = client.get("/review/").text
    Category.objects.filter(key="threat").update(leads_to="keep")
    assert client.get("/review/").text.count("keeps the post") == before.count("keeps the post") + 1


def test_the_screen_counts_waiting_posts_and_copies(moderator, client_of, held_post, monkeypatch):
    monkeypatch.setattr(queue, "NARROWED_COUNT_LIMIT", 2)
    for _ in range(3):
        held_post("Everyone here is a worthless crook")
    client = client_of(moderator)
    assert ">3 waiting" in (page := client.get("/review/").text)
    assert "At least 2 more waiting posts" in page
    assert ">2+ waiting" in client.get("/review/?q=crook").text


def test_deciding_and_getting_the_next_post_takes_a_fixed_number_of_queries(
    moderator, client_of, held_post, django_assert_num_queries
):
    post, *_ = [held_post(author="gus") for _ in range(20)]
    client = client_of(moderator)
    with django_assert_num_queries(35):
        answer = client.post(
            "/review/decide/", {"seen": f"{post.pk}:{post.version}", "name": "accept"}, HTTP_HX_REQUEST="true"
        )
    assert answer.context["post"] != post
    assert "<html" not in answer.text
