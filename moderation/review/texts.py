"""Checks the free text that a platform passes on from its users."""

import re

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from moderation.accounts.refusals import Refusal

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str, field: str, limit: int) -> str:
    """The text with NUL and half emoji replaced, so that a user's complaint is not lost over them."""
    if len(text) > limit:
        message = _("“%(field)s” has %(length)s characters, and the limit is %(limit)s.")
        raise Refusal(message % {"field": field, "length": intcomma(len(text)), "limit": intcomma(limit)})
    return UNSTORABLE.sub("\ufffd", text).strip()
