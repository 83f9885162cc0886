"""Tags and filters that every template has."""

from functools import cache

from django.conf.locale import LANG_INFO
from django.template import Context, Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from moderation.posts.models import Label, Policy
from moderation.scoring.highlight import strength

register = Library()
register.filter(strength)
address_of = cache(reverse)


@register.simple_tag(takes_context=True)
def nav_link(context: Context, view: str, title: str) -> str:
    url = address_of(view)
    here = context["request"].path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if here else "false", title)


@register.filter
def percent(share: float | None) -> str:
    """For text only: German puts a space before the sign."""
    if share is None or isinstance(share, str):
        return "–"
    return gettext("%(number)s%%") % {"number": f"{100 * share:.0f}"}


@register.filter
def language_title(code: str) -> str:
    """The language's name; posts can be in languages that Django does not know."""
    name = LANG_INFO.get(code, {}).get("name")
    return gettext(str(name)) if name else code


@register.filter
def category_title(key: str, policy: Policy) -> str:
    return policy.categories[key].title if key in policy.categories else key


@register.filter
def label_title(label: Label, policy: Policy) -> str:
    if not label.offensive:
        return gettext("not offensive")
    details = ", ".join(filter(None, [category_title(label.category, policy), label.get_target_display()]))
    return gettext("offensive") + (f" ({details})" if details else "")
