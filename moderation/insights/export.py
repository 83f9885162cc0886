"""Every post with its label, as a stream that can be imported again."""

import re
from collections.abc import Iterator
from typing import Any

import orjson
from django.db.models import Max, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.files.limits import MAX_COLUMNS
from moderation.files.posts import EXTRA_PREFIX
from moderation.files.writers import csv_chunks, jsonl_chunks
from moderation.posts.models import Post

Record = dict[str, Any]

FORMATS = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8"}
# Each column, and where it comes from.
COLUMNS = {
    "id": "external_id",
    "source": "source",
    "text": "revision__text",
    "label": "label__offensive",
    "category": "label__category",
    "target": "label__target",
    "label_origin": "label__origin",
    "score": "score",
    "flagged": "flagged",
    "outcome": "outcome",
    "language": "language",
    "time": "posted_at",
    "thread": "thread",
    "parent": "parent",
    "link": "link",
}
LABELS = {True: "OFF", False: "NOT", None: None}
# Files often name the author more than once, as in `user.name` beside `user.id`.
ABOUT_AUTHOR = re.compile(
    r"author(?!it)|autor|user|nutzer|verfasser|screen.?name|(display|full|first|last|nick).?name|^name$"
    r"|handle$|account|e.?mail|(^|[\W_])ip($|[\W_])",
    re.IGNORECASE,
)
BATCH = 1000


@action(Role.ADMIN)
def export_labels(
    actor: User | None, format: str, source: str = "", authors: bool = False
) -> Iterator[bytes]:
    """Audits at once. The posts are read as the result is consumed, outside this transaction."""
    posts = Post.objects.filter(source=source) if source else Post.objects.all()
    if source and not posts.exists():
        raise Refusal(_("No post has the source “%(source)s”.") % {"source": source})
    audit(actor, "export_labels", source, format=format, authors=authors)
    last = Post.objects.aggregate(last=Max("pk", default=0))["last"]
    return _chunks(posts, last, format, authors)


def _chunks(posts: QuerySet[Post], last: int, format: str, authors: bool) -> Iterator[bytes]:
    columns = COLUMNS | ({"author": "revision__author"} if authors else {})
    records = (
        record
        for rows in _batches(posts, last, *columns.values())
        for record in _records(rows, list(columns), authors).values()
    )
    if format == "jsonl":
        yield from jsonl_chunks(records)
        return
    names = {name: None for rows in _batches(posts, last) for row in rows for name in orjson.loads(row[1])}
    extra = [EXTRA_PREFIX + name for name in names if authors or not ABOUT_AUTHOR.search(name)]
    if len(extra) > MAX_COLUMNS:
        raise Refusal(_("The posts have too many different extra fields for CSV. Export JSON Lines."))
    yield from csv_chunks([*columns, *extra], map(_flat, records))


def _batches(posts: QuerySet[Post], last: int, *lookups: str) -> Iterator[list[tuple[Any, ...]]]:
    """Rows of key, extra fields and the lookups. Ranges of keys keep each query short, whatever its plan."""
    rows = posts.values_list("pk", Cast("extra", TextField()), *lookups).order_by("pk")
    for start in range(0, last, BATCH):
        yield list(rows.filter(pk__gt=start, pk__lte=min(start + BATCH, last)))


def _records(rows: list[tuple[Any, ...]], columns: list[str], authors: bool) -> dict[int, Record]:
    """A batch's records by their posts' keys, so that related rows can be added with one query."""
    records = {}
    for pk, extra, *values in rows:
        record = {name: None if value == "" else value for name, value in zip(columns, values, strict=True)}
        record["text"] = record["text"] or ""
        record["label"] = LABELS[record["label"]]
        record["extra"] = orjson.loads(extra) if authors else _without_authors(orjson.loads(extra))
        records[pk] = record
    return records


def _without_authors(fields: Any) -> Any:
    if isinstance(fields, dict):
        return {name: _without_authors(v) for name, v in fields.items() if not ABOUT_AUTHOR.search(name)}
    return [_without_authors(item) for item in fields] if isinstance(fields, list) else fields


def _flat(record: Record) -> Record:
    return record | {EXTRA_PREFIX + name: value for name, value in record["extra"].items()}
