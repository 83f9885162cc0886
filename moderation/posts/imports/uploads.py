"""Uploaded files. They hold texts and authors, so they are kept only until their import has ended."""

import re
import shutil
import uuid
from contextlib import suppress
from datetime import timedelta
from pathlib import Path, PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.files.posts import PostFile
from moderation.posts.models import Import
from moderation.posts.policy import current_policy

KEPT_UNUSED = timedelta(days=7)


def keep(file: UploadedFile) -> str:
    """Returns the stored name, of which only the suffix is the user's."""
    suffix = re.search(r"\.[A-Za-z]{1,8}\Z", file.name or "")
    path = Import.folder() / f"{uuid.uuid4().hex}{suffix[0] if suffix else ''}"
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path.name


def default_source(entry: Import, file: PostFile) -> str:
    """An export's posts keep their own sources."""
    return "" if file.is_export else PurePath(entry.file_name).stem.strip() or "posts"


def open_file(entry: Import, path: Path, labels: Path | None) -> PostFile:
    categories = list(current_policy().categories)
    return PostFile(path, entry.mapping, labels=labels, day_first=entry.day_first, categories=categories)


def open_upload(entry: Import) -> PostFile:
    labels = Import.folder() / entry.labels_upload if entry.labels_upload else None
    return open_file(entry, Import.folder() / entry.upload, labels)


def delete_files(entry: Import) -> None:
    for name in filter(None, [entry.upload, entry.labels_upload]):
        (Import.folder() / name).unlink(missing_ok=True)


def spent() -> QuerySet[Import, Any]:
    """Imports whose files are no longer needed."""
    kept = Import.objects.exclude(upload="")
    ended = kept.filter(status__in=[Import.Status.DONE, Import.Status.UNDONE])
    return ended | kept.filter(updated_at__lt=timezone.now() - KEPT_UNUSED)


def delete_spent() -> None:
    _delete(spent())
    # Only a crash leaves a file without a row.
    named = {name for names in Import.objects.values_list("upload", "labels_upload") for name in names}
    for path in Import.folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.name not in named and path.stat().st_mtime < (timezone.now() - KEPT_UNUSED).timestamp():
                path.unlink()


def drop_all() -> None:
    """For an erasure: any of the files may hold the erased post. Imports that still need theirs stop."""
    kept = Import.objects.exclude(upload="")
    unfinished = kept.filter(status__in=[Import.Status.DRAFT, Import.Status.RUNNING, Import.Status.CONFIRM])
    reason = _("The file was deleted, because a post or an author was erased. Upload it again.")
    unfinished.update(status=Import.Status.FAILED, error=reason)
    _delete(kept)
    # Files of votes, and any that a crash left without a row.
    for path in Import.folder().glob("*"):
        path.unlink(missing_ok=True)


def _delete(entries: QuerySet[Import, Any]) -> None:
    for entry in entries:
        delete_files(entry)
        # In a file without a header, the columns' names are its first post.
        Import.objects.filter(pk=entry.pk).update(upload="", labels_upload="", mapping={})
