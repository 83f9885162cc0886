"""The folder of word vectors that admins brought. They can upload a file, or copy a large one there."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import get_valid_filename

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.posts.imports import uploads
from moderation.posts.models import Import


def vector_path(name: str = "") -> Path:
    folder = Path(settings.FLAGDESK_HOME, "vectors")
    folder.mkdir(exist_ok=True)
    return folder / name


def vector_files() -> list[str]:
    return sorted(path.name for path in vector_path().iterdir() if not path.name.startswith("."))


def encoded_words_path(encoder: str, language: str) -> Path:
    return vector_path(f".{hashlib.sha256(f'{language} {encoder}'.encode()).hexdigest()[:16]}.npz")


def forget_encoded_words() -> None:
    """They come from the stored posts."""
    for path in vector_path().glob(".*.npz"):
        path.unlink(missing_ok=True)


@action(Role.ADMIN)
def _note_upload(actor: User | None, name: str) -> None:
    audit(actor, "upload_vectors", name)


def keep_vectors(actor: User | None, upload: UploadedFile) -> str:
    """Returns the stored name. The copy is made outside any transaction, as it can take a while."""
    name = get_valid_filename(f"_{upload.name}"[-60:]).lstrip("._") or "vectors"
    _note_upload(actor, name)
    (Import.folder() / uploads.keep(upload)).replace(vector_path(name))
    return name
