"""Writing many rows quickly. Django's `bulk_update` builds a CASE per field, which is far slower."""

from collections.abc import Sequence
from typing import Any

from django.db import connections, models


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
