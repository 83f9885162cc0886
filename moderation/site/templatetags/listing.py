"""The parts of the list of posts that the template language is too slow for."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from django.core.cache import cache as fragments
from django.core.cache.utils import make_template_fragment_key
from django.http import QueryDict
from django.template import Library
from django.utils import dateformat
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from moderation.posts.models import HoldReason, Label, Outcome, Policy, Post
from moderation.review.filters import PostFilter
from moderation.site.template_tags import category_title, label_title, percent

register = Library()


@register.filter
def in_words(rows: Iterable[tuple[Post, str]], policy: Policy) -> Iterator[dict[str, object]]:
    """What review/rows.html shows of each post and its excerpt. Each title is translated only once."""
    category = cache(partial(category_title, policy=policy))
    outcome = cache(lambda key: str(Outcome(key).label))
    reason = cache(lambda key: str(HoldReason(key).label) if key not in ("", HoldReason.FLAGGED) else "")

    select, time_format = _("Select post %(id)s"), _("Y-m-d H:i")

    @cache
    def label(offensive: bool, category: str, target: str) -> str:
        return label_title(Label(offensive=offensive, category=category, target=target), policy)

    for post, excerpt in rows:
        given = label(post.label.offensive, post.label.category, post.label.target) if post.label else ""
        time = dateformat.format(post.posted_at, time_format)
        facts = [post.current.author, post.source, post.language, time, given, reason(post.hold_reason)]
        yield {
            "pk": str(post.pk),
            "select": select % {"id": post.external_id},
            "language": post.language,
            "erased": post.erased_at,
            "excerpt": excerpt,
            "facts": " · ".join(filter(None, facts)),
            "category": category(post.category),
            "score": percent(post.score),
            "outcome": post.outcome,
            "outcome_title": outcome(post.outcome),
        }


@register.simple_tag
def field_groups(filters: PostFilter, policy: Policy) -> dict[str, str]:
    """The HTML of the visible fields by name. That of the empty ones is kept."""

    def empty() -> dict[str, str]:
        fields = PostFilter(QueryDict(), policy).visible_fields()
        return {field.name: field.as_field_group() for field in fields}

    names = [(key, category.name) for key, category in policy.categories.items()]
    groups = fragments.get_or_set(make_template_fragment_key("filters", [get_language(), names]), empty, None)
    return (groups or {}) | {
        field.name: field.as_field_group() for field in filters.in_use if not field.is_hidden
    }
