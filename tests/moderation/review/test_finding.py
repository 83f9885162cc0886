"""Walking and looking up must give what a plain query gives."""

import random
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from django.http import QueryDict

from moderation.curation.current import current_version
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review import finding
from moderation.review.filters import ORDERS, PostFilter
from moderation.review.queue import QUEUE_ORDER
from moderation.scoring.models import Hit
from tests.fixtures.review import decide

FILTERS = [
    *["q=grün", "q=BRÜCKE+grü", "q=rare", "q=rün", "q=🌉", "term=idiot", "author=gus", "category=threat"],
    *["outcome=held", "language=de", "source=forum", "min_score=0.8", "since=2026-03-20", "held_for=flagged"],
    *["verdict=flagged", "min_score=high"],
]


@pytest.fixture
def posts(moderator, held_post, make_post):
    lot = random.Random(0)
    for number in range(60):
        words = lot.sample(["Grüne", "#brücke", "🌉", "immergrün", "day"], 2) + ["rare"] * (number == 7)
        fields = {
            "author": lot.choice(["gus", "ida", "jo"]),
            "language": lot.choice(["en", "de"]),
            "source": "forum" if number < 15 else "chat",
            "posted_at": datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=lot.randrange(25)),
        }
        if number % 6 == 5:
            post = make_post(" ".join(words), **fields)
        else:
            post = held_post(
                " ".join(words), lot.randrange(5, 10) / 10, lot.choice(["insult", "threat"]), **fields
            )
        if number % 9 == 0:
            hit = {"term": "idiot", "start": 0, "end": 1, "score": 1}
            Hit.objects.create(revision=post.revision, lexicon_version=current_version(), **hit)
        if number % 4 == 0:
            decide(moderator, post, lot.choice(["override", "relabel:threat", "relabel:abuse"]))


def test_every_way_finds_the_same_posts(posts, monkeypatch):
    monkeypatch.setattr(finding, "FIRST_WALK", 4)
    monkeypatch.setattr(finding, "FEW", 4)
    looked_up = []
    look_up = finding.look_up
    monkeypatch.setattr(finding, "look_up", lambda *given: looked_up.append(given) or look_up(*given))
    policy, lot = current_policy(), random.Random(1)
    for query in [*FILTERS, *map("&".join, combinations(FILTERS, 2))]:
        filters = PostFilter(QueryDict(f"{query}&order={lot.choice(list(ORDERS))}"), policy)
        for order in (filters.order(), QUEUE_ORDER):
            wanted = lot.choice([1, 3, 51])
            expected = order.sort(filters.posts().filter(order.present), order.column, "id")[:wanted]
            found = finding.find_posts(filters.conditions(), order, wanted)
            assert found == [post.pk for post in expected], (query, order)
    assert 50 < len(looked_up) < 250


@pytest.mark.parametrize("text", ["🤣idiot🤡", "\u2066idiot\u2069", "you_idiot", "#IDIOTS"])
def test_the_index_and_the_walk_agree_on_where_a_word_starts(make_post, text):
    post = make_post(text)
    (condition,) = PostFilter(QueryDict("q=idiot"), current_policy()).conditions()
    assert list(Post.objects.filter(condition.for_all())) == [post]
    assert list(Post.objects.filter(condition.check)) == [post]
