from datetime import UTC, datetime

import pytest

from moderation.jobs.sweep import work_off
from moderation.posts.models import Category, Import
from tests.fixtures.review import decide


@pytest.fixture
def found(moderator, client_of):
    client = client_of(moderator)

    def search(**filters):
        return [post for post, _ in client.get("/posts/", filters).context["rows"]]

    return search


@pytest.mark.parametrize(
    "filters",
    [
        {"q": "GRÜNE brück"},
        {"q": "🌉"},
        {"outcome": "held"},
        {"language": "DE"},
        {"category": "abuse"},
        {"min_score": "0.7", "max_score": "0.8"},
        {"source": "forum"},
        {"thread": "bridge"},
        {"author": "gus"},
        {"since": "2026-03-01", "until": "2026-03-01"},
    ],
)
def test_each_filter_finds_its_post(found, make_post, held_post, filters):
    make_post("Die grüne Wiese")
    place = {"source": "forum", "thread": "bridge", "posted_at": datetime(2026, 3, 1, 23, 30, tzinfo=UTC)}
    wanted = held_post("Die grüne Brücke 🌉", 0.75, "abuse", language="de", author="gus", **place)
    assert found(**filters) == [wanted]


def test_the_term_filter_finds_disguised_hits(found, make_post):
    wanted = make_post("What an 1d1ot you are", language="en", language_given=True)
    make_post("What a nice day it is", language="en", language_given=True)
    work_off()
    assert found(term="idiot") == [wanted]


def test_posts_are_sorted_by_score(found, held_post):
    posts = [held_post(score=score) for score in (0.6, 0.9, 0.7)]
    assert found(order="highest") == [posts[1], posts[2], posts[0]]


def test_between_dates_the_newest_is_the_one_posted_last(found, make_post):
    late, early = (make_post(posted_at=datetime(2026, 3, day, tzinfo=UTC)) for day in (9, 2))
    assert (found(), found(since="2026-03-01")) == ([early, late], [late, early])


def test_kept_fields_follow_the_policy_and_show_nobodys_search(moderator, client_of):
    client = client_of(moderator)
    assert 'value="gus"' in client.get("/posts/?author=gus").text
    Category.objects.create(key="spam", name="Spam")
    page = client.get("/posts/").text
    assert '<option value="spam">' in page
    assert 'value="gus"' not in page


@pytest.mark.parametrize("text", ['"', "a OR b", "' & !", "x*", "%_", "NEAR(a b)", "\\"])
def test_search_syntax_is_only_text(found, make_post, text):
    make_post("Good morning")
    assert found(q=text) == []


def test_stored_markup_stays_text(moderator, client_of, held_post):
    markup = "<img src=x onerror=alert(1)>"
    post = held_post(markup, author=markup, thread=markup, link="javascript:alert(1)", extra={markup: markup})
    for path in ["/review/", "/posts/", f"/posts/{post.pk}/", "/batches/new/?all=1"]:
        page = client_of(moderator).get(path).text
        assert "&lt;img src=x" in page
        assert markup not in page
        assert "javascript:" not in page


@pytest.mark.parametrize(("query", "count"), [("order=highest", 10), ("outcome=removed", 10), ("q=you", 11)])
def test_a_page_takes_a_fixed_number_of_queries(
    moderator, client_of, held_post, django_assert_num_queries, query, count
):
    for _ in range(10):
        decide(moderator, held_post("You fool"))
    client = client_of(moderator)
    with django_assert_num_queries(count):
        assert len(client.get(f"/posts/?{query}").context["rows"]) == 10


def test_the_list_narrows_to_one_import(moderator, client_of, make_post):
    entry = Import.objects.create(file_name="posts.csv")
    ours, _ = make_post(imported_with=entry), make_post()
    client = client_of(moderator)
    page = client.get(f"/posts/?import={entry.pk}")
    assert page.context["page"].rows == [ours]
    assert f'name="import" value="{entry.pk}"' in page.text
    assert client.get("/posts/?import=" + "9" * 30).context["page"].rows == []
