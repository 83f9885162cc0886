"""What the pages show of an uploaded file before it is stored."""

from copy import copy
from itertools import islice, takewhile
from typing import Any

from django.utils.translation import gettext as _

from moderation.files.errors import BadRow, FileError
from moderation.posts.imports.uploads import open_upload
from moderation.posts.models import Import, Post

ROWS_SHOWN = 5
# Reading further for an edit's new text would make the page slow.
ROWS_SEARCHED = 10_000


def first_posts(entry: Import) -> list[Any]:
    """The first rows as the entry's choices read them. FileError says why the choices do not work."""
    # Times are not shown, which spares a search of the whole file for their order.
    entry = copy(entry)
    entry.day_first = bool(entry.day_first)
    file = open_upload(entry)
    if "text" not in file.table.found:
        raise FileError(_("Choose the column that holds the posts' text."))
    return list(islice(file, ROWS_SHOWN))


def edit_samples(entry: Import) -> list[tuple[int, Post, str]]:
    """Each sample's row, its stored post, and its text in the file if that is near the top."""
    stored = Post.objects.select_related("revision").in_bulk([pk for _row, pk in entry.edit_samples])
    wanted = dict(entry.edit_samples)
    last = min(max(wanted, default=0), ROWS_SEARCHED)
    rows = takewhile(lambda item: item[0] <= last, open_upload(entry))
    texts = {item.row: item.text for item in rows if not isinstance(item, BadRow) and item.row in wanted}
    return [(row, stored[pk], texts.get(row, "")) for row, pk in wanted.items() if pk in stored]
