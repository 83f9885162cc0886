from datetime import UTC, datetime

from moderation.posts.models import Post
from moderation.posts.prepared import Prepared

CHOSEN = Prepared(
    lambda ids, source, since: Post.objects.filter(pk__in=ids, source=source, posted_at__gte=since).order_by(
        "pk"
    )
)


def test_one_compiled_query_takes_lists_texts_and_times(make_post):
    source, days = "100% '%s'", [datetime(2026, 3, day, tzinfo=UTC) for day in (1, 2, 3)]
    posts = [make_post(source=source, posted_at=day) for day in days]
    ids = [post.pk for post in posts]
    assert CHOSEN.objects(ids, source, days[1]) == posts[1:]
    assert CHOSEN.first(ids[2:], source, days[0]).posted_at == days[2]
    assert (CHOSEN.count(ids, source, days[0]), CHOSEN.count(ids, "other", days[0])) == (3, 0)
    assert CHOSEN.objects([], source, days[0]) == []
