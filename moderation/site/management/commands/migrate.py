from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection

from moderation.site.backup.archive import write_backup
from moderation.site.schema import schema_age


class Command(migrate.Command):
    help = "Bring the database up to this release. A SQLite site is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        age = schema_age(options["database"])
        if age == "older" and options["database"] == DEFAULT_DB_ALIAS and connection.vendor == "sqlite":
            path = settings.FLAGDESK_HOME / "before-upgrade.zip"
            write_backup(path)
            self.stderr.write(f"The site as it was before this upgrade is in {path}.", style_func=str)
        super().handle(*args, **options)
