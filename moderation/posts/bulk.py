"""Writing many rows quickly. Django's `bulk_update` builds a CASE per field, which is far slower."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.db import connections, models, transaction

ROWS_IN_STATEMENT = 1000


def update_rows(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    if not rows:
        return
    connection = connections["default"]
    options, quote = rows[0]._meta, connection.ops.quote_name
    fields: list[Any] = [options.get_field(name) for name in names]
    assignments = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    values = [
        [*(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields), row.pk]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(options.db_table)} SET {assignments} WHERE id = %s", values)


@contextmanager
def by_index() -> Iterator[None]:
    """For queries on one batch of keys. PostgreSQL would often read whole tables for each batch."""
    connection = connections["default"]
    if connection.vendor != "postgresql":
        yield
        return
    with transaction.atomic(savepoint=False):
        with connection.cursor() as cursor:
            off = ("enable_seqscan", "enable_hashjoin", "enable_mergejoin", "jit")
            cursor.execute("; ".join(f"SET LOCAL {setting} = off" for setting in off))
        yield


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    """Ids for rows that point to each other. Insert them in this transaction, before reserving more."""
    connection, table = connections["default"], model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "(SELECT pg_get_serial_sequence(%s, 'id')::regclass)"
            cursor.execute(f"SELECT nextval({sequence}) FROM generate_series(1, %s)", [table, count])
            return [pk for (pk,) in cursor.fetchall()]
        # A transaction on SQLite is the only writer.
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        return list(range(last + 1, last + 1 + count))


def insert_rows(
    template: models.Model, names: Sequence[str], rows: Sequence[tuple[Any, ...]], using: str = "default"
) -> None:
    """Insert values that are ready for the database, several times faster than `bulk_create`.

    The fields that `names` leaves out get the template's values.
    """
    connection = connections[using]
    options, quote = template._meta, connection.ops.quote_name
    given: list[Any] = [options.get_field(name) for name in names]
    others = [field for field in options.concrete_fields if field not in given]
    shared = tuple(field.get_db_prep_save(field.pre_save(template, True), connection) for field in others)
    target = f"{quote(options.db_table)} ({', '.join(quote(field.column) for field in given + others)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + shared)
            return
        # One statement for many rows, because the search index writes to disk after each statement.
        for start in range(0, len(rows), ROWS_IN_STATEMENT):
            chunk = rows[start : start + ROWS_IN_STATEMENT]
            values = ",".join([f"({','.join('?' * len(given))})"] * len(chunk))
            connection.connection.execute(
                f"INSERT INTO {target} SELECT *{', ?' * len(shared)} FROM (VALUES {values})",
                [*shared, *chain.from_iterable(chunk)],
            )
