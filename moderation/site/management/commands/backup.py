from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.accounts.audit import audit
from moderation.site.backup.archive import write_backup


class Command(BaseCommand):
    help = "Write the database, the lexicon, the trained models and the secret key to one zip file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if file.exists() and not replace:
            raise CommandError(f"{file} exists. Choose another name, or add --replace.")
        write_backup(file)
        audit(None, "backup")
        self.stderr.write(f"The site is backed up in {file}.", style_func=str)
