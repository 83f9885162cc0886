"""Runs an import. It can be killed at any point, and then goes on after the last batch it stored."""

from collections import Counter
from collections.abc import Callable

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.translation import gettext as _

from classifiers.values import Progress
from moderation.files.errors import FileError, OnBad
from moderation.files.posts import PostFile
from moderation.posts.bulk import by_index
from moderation.posts.imports.batches import locked, short_transaction
from moderation.posts.imports.queueing import request_review
from moderation.posts.imports.reading import Batch, batches_of
from moderation.posts.intake import compare, store_posts
from moderation.posts.models import Import, ImportProblem, Post

Status = Import.Status
PROBLEMS_LISTED = 10_000
EDITS_SHOWN = 5


class Superseded(Exception):
    """The import was undone, or another worker has taken it over."""


def run_import(
    entry: Import, open_file: Callable[[], PostFile], report: Progress, on_bad: OnBad = lambda row: None
) -> None:
    """Leaves the result on `entry`, whose status is then done, failed or waiting for confirmation."""
    try:
        file = open_file()
        if not entry.edits_confirmed and _find_edits(entry, file, report):
            _end(entry, Status.CONFIRM, edits_found=entry.edits_found, edit_samples=entry.edit_samples)
            return
        for batch in batches_of(file, entry.source, entry.last_row):
            with short_transaction(), by_index():
                _store(entry, batch)
                report(int(file.table.done * 100), 100, _("Row %(row)s") % {"row": intcomma(batch.last_row)})
            for row in batch.bad:
                on_bad(row)
        if not entry.stored + entry.unchanged:
            raise FileError(_("None of the file's rows could be imported."))
        _end(entry, Status.DONE)
    except FileError as error:
        _end(entry, Status.FAILED, error=str(error))
    except Superseded:
        entry.refresh_from_db()


def _find_edits(entry: Import, file: PostFile, report: Progress) -> int:
    """Before anything is stored, as the file may be another export that shares its name and ids."""
    entry.edits_found, entry.edit_samples = 0, []
    if not (Post.objects.filter(source=entry.source) if entry.source else Post.objects.all()).exists():
        return 0
    for batch in batches_of(file, entry.source, entry.last_row):
        for source, records in batch.by_source.items():
            with by_index():
                known = compare(source, records)
            edits = [
                [r.row, known[r.id].post_id]
                for r in records
                if r.id in known and known[r.id].change == "edited"
            ]
            entry.edits_found += len(edits)
            entry.edit_samples = (entry.edit_samples + edits)[:EDITS_SHOWN]
        report(int(file.table.done * 100), 100, _("Comparing the file with the stored posts"))
    return entry.edits_found


def _store(entry: Import, batch: Batch) -> None:
    stored = locked(entry, Status.RUNNING)
    if stored is None or stored.last_row != entry.last_row:
        raise Superseded
    counts: Counter[str] = Counter(bad=len(batch.bad))
    labelled = []
    for source, records in sorted(batch.by_source.items()):
        for record, (pk, change) in zip(records, store_posts(source, records, entry), strict=True):
            counts[change] += 1
            if record.label:
                labelled.append(pk)
                counts["labelled"] += change != "unchanged"
    if entry.queue_labelled:
        request_review(labelled)
    if counts["edited"] and not entry.edits_confirmed:
        raise FileError(_("Posts with this file's ids arrived while it was read. Import it again."))
    listed = batch.bad[: max(0, PROBLEMS_LISTED - entry.bad)]
    ImportProblem.objects.bulk_create(
        ImportProblem(part_of=entry, row=row.number, reason=row.reason_to_store) for row in listed
    )
    for name, count in counts.items():
        setattr(entry, name, getattr(entry, name) + count)
    entry.last_row = batch.last_row
    entry.save(update_fields=[*counts, "last_row", "updated_at"])


def _end(entry: Import, status: str, **fields: object) -> None:
    running = Import.objects.filter(pk=entry.pk, status=Status.RUNNING)
    running.update(status=status, updated_at=timezone.now(), **fields)
    entry.refresh_from_db()
