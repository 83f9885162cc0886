"""Creates a new site's database, and keeps code away from a schema that it does not match."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock


def schema_age(alias: str = DEFAULT_DB_ALIAS) -> str:
    """Beside this code, the database is "empty", "older" or "current". A newer one is refused."""
    loader = MigrationLoader(connections[alias])
    known, applied = set(loader.disk_migrations), set(loader.applied_migrations)
    if applied - known:
        raise CommandError("The database belongs to a newer Flagdesk. Install that release.")
    return "current" if known == applied else "older" if applied else "empty"


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False)


def prepare_schema(upgrade: bool) -> None:
    """Create the schema if there is none. Change an existing one only with `upgrade`."""
    with FileLock(settings.FLAGDESK_HOME / "schema.lock"):
        age = schema_age()
        if age == "older" and not upgrade:
            raise CommandError("The database belongs to an older Flagdesk. Run `flagdesk migrate` first.")
        if age != "current":
            migrate()
