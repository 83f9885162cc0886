"""Tags and filters that every template has."""

from django.conf.locale import LANG_INFO
from django.template import Context, Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

register = Library()


@register.simple_tag(takes_context=True)
def nav_link(context: Context, view: str, title: str) -> str:
    url = reverse(view)
    here = context["request"].path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if here else "false", title)


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None or isinstance(share, str) else f"{share:.0%}"


@register.filter
def language_title(code: str) -> str:
    """The language's name; posts can be in languages that Django does not know."""
    name = LANG_INFO.get(code, {}).get("name")
    return gettext(str(name)) if name else code
