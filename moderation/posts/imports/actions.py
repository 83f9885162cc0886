"""What an admin can do with an import. The long work runs in jobs."""

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit, require_role
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict
from moderation.files.errors import FileError
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.posts import tasks
from moderation.posts.imports import uploads
from moderation.posts.imports.batches import locked
from moderation.posts.models import Import

Status = Import.Status
CHOICES = ("source", "day_first", "edits_confirmed", "queue_labelled")
POSITION = ("last_row", "unchanged", "bad")


def upload_file(actor: User | None, file: UploadedFile, labels: UploadedFile | None = None) -> Import:
    """Keep the file as a draft. It is copied and checked first, so that the transaction stays short."""
    require_role(actor, Role.ADMIN)
    draft = Import(file_name=(file.name or "")[-MAX_NAME_LENGTH:], created_by=actor)
    try:
        draft.upload = uploads.keep(file)
        draft.labels_upload = uploads.keep(labels) if labels else ""
        posts = uploads.open_upload(draft)
        if not posts.table.preview(1):
            raise FileError(str(next(iter(posts))))
        draft.source = uploads.default_source(draft, posts)
        with transaction.atomic():
            draft.save()
            audit(actor, "upload_file", draft, size=file.size)
    except Exception:
        uploads.delete_files(draft)
        raise
    return draft


@action(Role.ADMIN)
def start_import(actor: User | None, entry: Import) -> None:
    """Start with the choices set on `entry`. An upload goes to a worker; a command runs its own file."""
    if entry.pk:
        stored = _locked(entry, Status.DRAFT, Status.CONFIRM, Status.FAILED, Status.RUNNING)
        if not stored.upload or (stored.status == Status.RUNNING and not stored.interrupted):
            raise _changed_meanwhile()
        if not stored.stored:
            # The columns may be others now, so every row is read again.
            stored.problems.all().delete()
            Import.objects.filter(pk=entry.pk).update(**dict.fromkeys(POSITION, 0))
        elif (entry.source, entry.mapping) != (stored.source, stored.mapping):
            raise _changed_meanwhile()
    entry.status, entry.error = Status.RUNNING, ""
    entry.save(update_fields=[*CHOICES, "mapping", "status", "error", "updated_at"] if entry.pk else None)
    if entry.upload:
        entry.job = tasks.import_upload.enqueue(actor, import_id=entry.pk)
        entry.save(update_fields=["job"])
    audit(actor, "import_posts", entry, **{name: getattr(entry, name) for name in CHOICES})


@action(Role.ADMIN)
def discard_upload(actor: User | None, entry: Import) -> None:
    entry = _locked(entry, Status.DRAFT, Status.CONFIRM, Status.FAILED)
    if entry.stored:
        raise _changed_meanwhile()
    audit(actor, "discard_upload", entry)
    entry.delete()
    transaction.on_commit(lambda: uploads.delete_files(entry))


@action(Role.ADMIN)
def undo_import(actor: User | None, entry: Import) -> None:
    """Also stops an import that is still running."""
    entry = _locked(entry, Status.RUNNING, Status.CONFIRM, Status.DONE, Status.FAILED, Status.UNDOING)
    entry.status, entry.error = Status.UNDOING, ""
    entry.job = tasks.take_import_back.enqueue(actor, import_id=entry.pk)
    entry.save()
    audit(actor, "undo_import", entry)


@action(Role.ADMIN)
def send_to_queue(actor: User | None, entry: Import) -> None:
    entry = _locked(entry, Status.DONE)
    entry.queue_labelled, entry.job = True, tasks.queue_labelled_posts.enqueue(actor, import_id=entry.pk)
    entry.save()
    audit(actor, "queue_labelled_posts", entry)


def _locked(entry: Import, *statuses: str) -> Import:
    if stored := locked(entry, *statuses):
        return stored
    raise _changed_meanwhile()


def _changed_meanwhile() -> Conflict:
    return Conflict(_("This import has changed in the meantime. Open it again to see where it stands."))
