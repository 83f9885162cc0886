"""Creates a new site's database, and keeps code away from a schema that it does not match."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock


def prepare_schema(upgrade: bool) -> None:
    """Create the schema if there is none. Change an existing one only with `upgrade`."""
    with FileLock(settings.FLAGDESK_HOME / "schema.lock"):
        loader = MigrationLoader(connection)
        known, applied = set(loader.disk_migrations), set(loader.applied_migrations)
        if applied - known:
            raise CommandError("The database belongs to a newer Flagdesk. Install that release again.")
        if known == applied:
            return
        if applied and not upgrade:
            raise CommandError("The database belongs to an older Flagdesk. Run `flagdesk migrate` first.")
        call_command("migrate", verbosity=0, interactive=False)
