from datetime import timedelta

from django.template import Library
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext, ngettext

register = Library()


@register.filter
def share(value: float) -> str:
    """With one decimal, as error rates are small."""
    return gettext("%(number)s%%") % {"number": floatformat(100 * value, 1)}


@register.filter
def duration(seconds: int) -> str:
    if seconds < 60:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    now = timezone.now()
    return timesince(now - timedelta(seconds=seconds), now)
