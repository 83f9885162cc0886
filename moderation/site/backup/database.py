"""A backup holds the database as a SQLite file, whichever database the site uses.

So it restores into either kind, and an older one is brought up to date by the ordinary migrations.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from moderation.api.events.publishing import skip_ahead
from moderation.posts.bulk import insert_rows
from moderation.site.schema import migrate

ALIAS = "backup"
ROWS_AT_ONCE = 1000


def save_database(path: Path) -> None:
    """The copy is of one moment, and writers need not wait for it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    with opened(path), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        copy_tables(DEFAULT_DB_ALIAS, ALIAS)


def load_database(path: Path) -> None:
    """Replace the site's data in one transaction. The file is migrated on the way."""
    with opened(path):
        skip_ahead(ALIAS)
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            connections[ALIAS].connection.backup(connection.connection)
        else:
            copy_tables(ALIAS, DEFAULT_DB_ALIAS)


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """The file as the database ALIAS, with this release's schema."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[ALIAS] = connections.configure_settings({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS]
    try:
        migrate(ALIAS)
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]


def copy_tables(source: str, target: str) -> None:
    database, models = connections[target], apps.get_models(include_auto_created=True)
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields: Any = model._meta.concrete_fields
            names = [field.attname for field in fields]
            stored = model._base_manager.using(source).order_by("pk").values_list(*names)
            rows = (
                tuple(
                    field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)
                )
                for row in stored.iterator(ROWS_AT_ONCE)
            )
            while chunk := list(islice(rows, ROWS_AT_ONCE)):
                insert_rows(model(), names, chunk, using=target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
