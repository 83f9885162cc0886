"""Questions about the stored posts that several apps ask."""

from typing import Any

from django.db.models import Max, QuerySet

from moderation.posts.models import Label, Post


def highest_id(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(highest=Max("pk", default=0))["highest"])


def highest_post_id() -> int:
    """Also the quickest measure of a site's size."""
    return highest_id(Post.objects.all())


def last_label_id() -> int:
    return highest_id(Label.objects.all())


def labelled_posts() -> QuerySet[Post]:
    """Posts with a person's or an import's label. An automatic removal gives a post none."""
    posts = Post.objects.filter(label__isnull=False, erased_at=None)
    return posts.exclude(label__origin=Label.Origin.SUGGESTED)
