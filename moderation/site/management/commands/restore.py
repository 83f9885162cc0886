from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from moderation.accounts.audit import audit
from moderation.accounts.models import AuditEntry
from moderation.posts.models import Post
from moderation.site.backup.archive import read_backup


class Command(BaseCommand):
    help = "Make this site the one in a backup. The backup may come from either kind of database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what this site holds now")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if not replace and (AuditEntry.objects.exists() or Post.objects.exists()):
            raise CommandError("This site is in use. Add --replace to discard all that it holds now.")
        secret = read_backup(file)
        audit(None, "restore")
        self.stderr.write(f"The site is restored from {file}.", style_func=str)
        if secret != settings.SECRET_KEY:
            self.stderr.write(
                "The backup brought its own secret key. Restart Flagdesk if it is running, "
                "and unset FLAGDESK_SECRET_KEY if you have set it.",
                style_func=str,
            )
