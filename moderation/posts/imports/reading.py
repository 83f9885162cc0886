"""Cuts a file into batches for storing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from moderation.files.errors import BadRow
from moderation.files.posts import FilePost, PostFile

BATCH_ROWS = 1000
BATCH_CHARACTERS = 1_000_000


@dataclass
class Batch:
    by_source: dict[str, list[FilePost]] = field(default_factory=lambda: defaultdict(list))
    bad: list[BadRow] = field(default_factory=list)
    last_row: int = 0


def batches_of(file: PostFile, source: str, after_row: int = 0) -> Iterator[Batch]:
    batch, rows, characters = Batch(), 0, 0
    for item in _without_conflicts(file, source):
        batch.last_row = item.number if isinstance(item, BadRow) else item.row
        if batch.last_row <= after_row:
            continue
        if isinstance(item, BadRow):
            batch.bad.append(item)
        else:
            batch.by_source[source or item.source or "export"].append(item)
            characters += len(item.text)
        rows += 1
        if rows == BATCH_ROWS or characters > BATCH_CHARACTERS:
            yield batch
            batch, rows, characters = Batch(), 0, 0
    if rows:
        yield batch


def _without_conflicts(file: PostFile, source: str) -> Iterator[FilePost | BadRow]:
    """Within one file, a second row with the same id is a mistake and not an edit."""
    # Hashes keep this to about 100 MB for a million rows.
    seen: dict[int, int] = {}
    for item in file:
        if not isinstance(item, BadRow) and "id" in file.table.found:
            content = hash((item.text, item.label))
            if seen.setdefault(hash((source or item.source, item.id)), content) != content:
                item = BadRow(item.row, _("an earlier row has the same id, with another text or label."))
        yield item
