"""Stores a batch of posts, for imports and the API. The sweep then has them scored."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import orjson
from django.db import connection, transaction
from django.utils import timezone

from moderation.files.labels import Label as FileLabel
from moderation.files.posts import FilePost
from moderation.posts import states
from moderation.posts.bulk import insert_rows, reserve_ids
from moderation.posts.models import Import, ImportChange, Label, Post, Revision
from moderation.posts.tombstones import any_erased_ids, erased_id

Change = Literal["added", "edited", "relabelled", "unchanged"]

DETAILS = ["language", "language_given", "posted_at", "thread", "parent", "link", "extra"]


class Stored(NamedTuple):
    post_id: int
    change: Change


@transaction.atomic(savepoint=False)
def store_posts(source: str, records: Sequence[FilePost], part_of: Import | None = None) -> list[Stored]:
    """Add new posts, and apply edits and new labels. Returns what became of each record, in order.

    An erased post stays as it is, and a label from outside never replaces one that people gave here.
    """
    if connection.vendor == "postgresql":
        # Otherwise two senders of one new post would both try to add it.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [source])
    results: list[Stored] = []
    distinct: dict[str, FilePost] = {}
    for record in records:
        if record.id in distinct:
            results += _store(source, list(distinct.values()), part_of)
            distinct = {}
        distinct[record.id] = record
    return results + _store(source, list(distinct.values()), part_of)


def compare(source: str, records: Sequence[FilePost]) -> dict[str, Stored]:
    """By id, what storing would do to the posts that are already known."""
    by_id = {record.id: record for record in records}
    if any_erased_ids(source):
        by_id |= {erased_id(record.id): record for record in records}
    rows = Post.objects.filter(source=source, external_id__in=by_id).values_list(
        "external_id",
        "pk",
        "erased_at",
        "revision__text",
        "label__origin",
        "label__offensive",
        "label__category",
        "label__target",
    )
    known = {}
    for external_id, pk, erased, text, origin, *label in rows:
        record = by_id[external_id]
        if erased:
            known[record.id] = Stored(pk, "unchanged")
        elif record.text != text:
            known[record.id] = Stored(pk, "edited")
        elif record.label and origin not in Label.BY_PEOPLE and _is_news(record.label, origin, label):
            known[record.id] = Stored(pk, "relabelled")
        else:
            known[record.id] = Stored(pk, "unchanged")
    return known


def _is_news(label: FileLabel, origin: str | None, stored: Sequence[object]) -> bool:
    differs = any(new is not None and new != old for new, old in zip(label, stored, strict=True))
    return differs or origin == Label.Origin.SUGGESTED


def _store(source: str, records: list[FilePost], part_of: Import | None) -> list[Stored]:
    results = compare(source, records)
    changed = {
        results[r.id].post_id: r for r in records if r.id in results and results[r.id].change != "unchanged"
    }
    if new := [record for record in records if record.id not in results]:
        results |= {r.id: Stored(pk, "added") for r, pk in zip(new, _add(source, new, part_of), strict=True)}
    if changed:
        _change(changed, part_of)
    return [results[record.id] for record in records]


def _add(source: str, records: list[FilePost], part_of: Import | None) -> list[int]:
    post_ids = reserve_ids(Post, len(records))
    revision_ids = _add_revisions(post_ids, records)
    label_ids = _add_labels(revision_ids, records)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    insert_rows(
        Post(source=source, imported_with=part_of),
        ["id", "revision", "label", "external_id", *DETAILS],
        [
            (pk, revision_id, label_ids.get(revision_id), record.id, *_details(record, now))
            for pk, revision_id, record in zip(post_ids, revision_ids, records, strict=True)
        ],
    )
    return post_ids


def _details(record: FilePost, now: object) -> tuple[object, ...]:
    return (
        record.language or "",
        bool(record.language),
        connection.ops.adapt_datetimefield_value(record.time) if record.time else now,
        record.thread or "",
        record.parent or "",
        record.link or "",
        orjson.dumps(record.extra).decode(),
    )


def _add_revisions(post_ids: list[int], records: list[FilePost]) -> list[int]:
    ids = reserve_ids(Revision, len(records))
    rows = [(pk, post, r.text, r.author or "") for pk, post, r in zip(ids, post_ids, records, strict=True)]
    insert_rows(Revision(), ["id", "post", "text", "author"], rows)
    return ids


def _add_labels(revision_ids: list[int], records: list[FilePost]) -> dict[int, int]:
    """The new labels' ids, by revision."""
    labels = {revision: r.label for revision, r in zip(revision_ids, records, strict=True) if r.label}
    if not labels:
        return {}
    ids = dict(zip(labels, reserve_ids(Label, len(labels)), strict=True))
    rows = [
        (ids[revision], revision, label.offensive, label.category or "", label.target or "")
        for revision, label in labels.items()
    ]
    insert_rows(
        Label(origin=Label.Origin.IMPORTED), ["id", "revision", "offensive", "category", "target"], rows
    )
    return ids


def _change(records: dict[int, FilePost], part_of: Import | None) -> None:
    with states.changing(records, "edit") as posts:
        revisions = Revision.objects.in_bulk([post.revision_id for post in posts])
        # Looked up under the lock, as a moderator may have decided since the comparison.
        labels = Label.objects.filter(pk__in=[post.label_id for post in posts if post.label_id])
        by_people = set(labels.filter(origin__in=Label.BY_PEOPLE).values_list("pk", flat=True))
        changes = []
        for post in posts:
            record, old = records[post.pk], revisions[post.revision_id]
            if post.erased_at or (record.text == old.text and post.label_id in by_people):
                continue
            change = ImportChange(post=post, old_revision=old, old_label_id=post.label_id)
            change.old_outcome, change.old_hold_reason = post.outcome, post.hold_reason
            change.revision, change.old_language = old, post.language if post.language_given else ""
            if record.text != old.text:
                change.revision = Revision(post=post, text=record.text, author=record.author or old.author)
            changes.append(change)

        edits = [change for change in changes if change.revision.pk is None]
        Revision.objects.bulk_create(change.revision for change in edits)
        for change in edits:
            states.reopen(change.post, change.revision)
            if language := records[change.post.pk].language:
                change.post.language, change.post.language_given = language, True
        label_ids = _add_labels([c.revision.pk for c in changes], [records[c.post.pk] for c in changes])
        for change in changes:
            change.post.label_id = change.label_id = label_ids.get(change.revision.pk)
            if part_of:
                change.part_of = part_of
        if part_of:
            ImportChange.objects.bulk_create(changes)
