"""A backup is a zip file of the database, the trained models and the secret key."""

import shutil
import tempfile
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings

from moderation.accounts.refusals import Refusal
from moderation.site.backup.database import load_database, save_database

DATABASE, MODELS, SECRET = "flagdesk.sqlite3", "models", "secret_key"


def write_backup(path: Path) -> None:
    """Only a finished backup takes the place of an earlier one, and only its owner can read it."""
    home: Path = settings.FLAGDESK_HOME
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        database, draft = Path(scratch, DATABASE), Path(scratch, "draft.zip")
        # A model's files exist before its row does, and never change; so they are read second.
        save_database(database)
        draft.touch(0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(database, DATABASE)
            # Pseudonyms and the marks of erased posts are derived from it.
            archive.writestr(SECRET, settings.SECRET_KEY)
            for folder in home.glob(f"{MODELS}/[0-9a-f]*"):
                for file in folder.rglob("*"):
                    archive.write(file, file.relative_to(home))
        draft.replace(path)


def read_backup(path: Path) -> str:
    """Replace this site with the backup's, and return its secret key. A damaged file changes nothing."""
    home: Path = settings.FLAGDESK_HOME
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        try:
            with ZipFile(path) as archive:
                archive.getinfo(DATABASE)
                secret = archive.read(SECRET).decode()
                archive.extractall(scratch)
        except (BadZipFile, KeyError, zlib.error) as error:
            raise Refusal(f"{path} is damaged, or is no Flagdesk backup. Nothing was changed.") from error
        (home / MODELS).mkdir(exist_ok=True)
        for folder in Path(scratch).glob(f"{MODELS}/*"):
            shutil.rmtree(home / MODELS / folder.name, ignore_errors=True)
            folder.rename(home / MODELS / folder.name)
        load_database(Path(scratch, DATABASE))
        Path(scratch, SECRET).chmod(0o600)
        Path(scratch, SECRET).replace(home / SECRET)
    return secret
