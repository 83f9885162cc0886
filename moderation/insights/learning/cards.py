"""A model's card, as HTML."""

import re

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from moderation.scoring.catalogue import cards_in, folder_of
from moderation.scoring.models import ModelVersion

HEADING = re.compile(r"^#(?=#* )", re.MULTILINE)
LINK_TO_A_FILE = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)]*\)")


def card_of(version: ModelVersion) -> SafeString:
    """Empty if it has none. Headings move down, below the page's own."""
    text = "\n".join(path.read_text("utf-8", "replace") for path in cards_in(folder_of(version)))
    # This preset escapes HTML.
    return mark_safe(MarkdownIt("js-default").render(HEADING.sub("##", LINK_TO_A_FILE.sub(r"\1", text))))
