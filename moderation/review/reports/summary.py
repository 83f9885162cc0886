"""A post's reports, as the review screen shows them."""

from typing import NamedTuple

from django.db.models import Count

from moderation.posts.models import Post
from moderation.posts.prepared import Prepared
from moderation.review.models import Report

COMMENTS_SHOWN = 3
BY_CATEGORY = Prepared(
    lambda post: (
        Report.objects.filter(post=post)
        .values_list("category")
        .annotate(count=Count("pk"))
        .order_by("-count", "category")
    )
)


class Summary(NamedTuple):
    # The most often named first.
    categories: list[tuple[str, int]]
    comments: list[str]
    of_earlier_text: bool

    @property
    def total(self) -> int:
        return sum(count for _, count in self.categories)


def summary_of(post: Post) -> Summary | None:
    if not (categories := BY_CATEGORY.rows(post.pk)):
        return None
    reports = post.reports.all()
    comments = reports.exclude(comment="").order_by("-pk").values_list("comment", flat=True)[:COMMENTS_SHOWN]
    return Summary(categories, list(comments), reports.filter(revision__lt=post.current_id).exists())
