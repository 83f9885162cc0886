"""Reads the posts in batches, as the records of an export."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.db.models import Max, Min, OuterRef, Subquery, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.annotation.export import votes_for
from moderation.annotation.models import Vote
from moderation.files.labels import LABELS
from moderation.files.limits import MAX_COLUMNS
from moderation.files.posts import EXTRA_PREFIX
from moderation.files.writers import csv_chunks, jsonl_chunks
from moderation.insights.export.authors import is_about_author, without_authors
from moderation.posts.bulk import by_index
from moderation.posts.models import Label, Post

Record = dict[str, Any]

FORMATS = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8"}
GIVEN_LABELS = Label.objects.filter(revision=OuterRef("revision")).exclude(origin=Label.Origin.SUGGESTED)
# Each column, and where it comes from.
COLUMNS: dict[str, Any] = {
    "id": "external_id",
    "source": "source",
    "text": "revision__text",
    "label": "label__offensive",
    "category": "label__category",
    "target": "label__target",
    "label_origin": "label__origin",
    "original_label": Subquery(GIVEN_LABELS.order_by("created_at", "pk").values("offensive")[:1]),
    "score": "score",
    "flagged": "flagged",
    "outcome": "outcome",
    "language": "language",
    "time": "posted_at",
    "thread": "thread",
    "parent": "parent",
    "link": "link",
}
BATCH = 1000


@action(Role.ADMIN)
def export_labels(
    actor: User | None, format: str, source: str = "", authors: bool = False
) -> Iterator[bytes]:
    """Audits at once. The posts are read as the result is consumed, outside this transaction."""
    if source and not Post.objects.filter(source=source).exists():
        raise Refusal(_("No post has the source “%(source)s”.") % {"source": source})
    audit(actor, "export_labels", source, format=format, authors=authors)
    return _chunks(format, source, authors)


def _chunks(format: str, source: str, authors: bool) -> Iterator[bytes]:
    posts = Post.objects.filter(source=source) if source else Post.objects.all()
    first, last = (posts.aggregate(end=end("pk", default=0))["end"] for end in (Min, Max))
    keys = range(first, last + 1)
    columns = COLUMNS | ({"author": "revision__author"} if authors else {})
    batches = _batches(source, keys, *columns.values())
    records = (record for rows in batches for record in _records(rows, list(columns), authors))
    if format == "jsonl":
        yield from jsonl_chunks(records)
        return
    names = {name: None for rows in _batches(source, keys) for row in rows for name in orjson.loads(row[1])}
    extra = [EXTRA_PREFIX + name for name in names if authors or not is_about_author(name)]
    if len(columns) + len(extra) >= MAX_COLUMNS:
        raise Refusal(_("The posts have too many different extra fields for CSV. Export JSON Lines."))
    yield from csv_chunks([*columns, "votes", *extra], map(_flat, records))


def _batches(source: str, keys: range, *lookups: Any) -> Iterator[list[tuple[Any, ...]]]:
    """Rows of key, extra fields and the lookups. Ranges of keys keep each query short."""
    posts = Post.objects.filter(erased_at=None)
    if source:
        # The cast keeps SQLite from reading all of the source's index for each range.
        posts = posts.alias(name=Cast("source", TextField())).filter(name=source)
    rows = posts.values_list("pk", Cast("extra", TextField()), *lookups).order_by("pk")
    for start in keys[::BATCH]:
        with by_index():
            batch = list(rows.filter(pk__gte=start, pk__lt=min(start + BATCH, keys.stop)))
        yield batch


def _records(rows: list[tuple[Any, ...]], columns: list[str], authors: bool) -> Iterator[Record]:
    with by_index():
        votes = votes_for([row[0] for row in rows]) if rows and Vote.objects.exists() else {}
    for pk, extra, *values in rows:
        record = {name: None if value == "" else value for name, value in zip(columns, values, strict=True)}
        record["label"], record["original_label"] = LABELS[record["label"]], LABELS[record["original_label"]]
        record["votes"] = votes.get(pk, [])
        record["extra"] = orjson.loads(extra) if authors else without_authors(orjson.loads(extra))
        yield record


def _flat(record: Record) -> Record:
    record["votes"] = record["votes"] or None
    return record | {EXTRA_PREFIX + name: value for name, value in record["extra"].items()}
