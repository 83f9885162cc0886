"""Queries that are turned into SQL only once. Doing that takes Django ten times as long as running them."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Parameter(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """For the busiest pages. Each argument of `build` is an id, a text, a time or a list of ids."""

    def __init__(self, build: Callable[..., QuerySet[Row, Any]]) -> None:
        self.build = build

    @cached_property
    def compiled(self) -> tuple[type[Row], str, tuple[Any, ...]]:
        rows = self.build(*map(Parameter, range(self.build.__code__.co_argcount)))
        return rows.model, *rows.query.sql_with_params()

    def statement(self, values: tuple[Any, ...]) -> tuple[type[Row], str, list[Any]]:
        model, sql, parameters = self.compiled
        adapt = connection.ops.adapt_unknown_value
        given = [(value or [None]) if isinstance(value, list) else [adapt(value)] for value in values]
        filled = [given[each.position] if isinstance(each, Parameter) else [each] for each in parameters]
        marks = tuple(", ".join(["%s"] * len(each)) for each in filled)
        return model, sql.replace("%%", "%%%%") % marks, list(chain.from_iterable(filled))

    def objects(self, *values: Any) -> list[Row]:
        """For a query without `select_related`."""
        model, sql, parameters = self.statement(values)
        return list(model._default_manager.raw(sql, parameters))

    def first(self, *values: Any) -> Row | None:
        return next(iter(self.objects(*values)), None)

    def rows(self, *values: Any, limit: int = 0) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and texts."""
        _, sql, parameters = self.statement(values)
        return run(f"{sql} LIMIT {limit:d}" if limit else sql, parameters)

    def count(self, *values: Any) -> int:
        _, sql, parameters = self.statement(values)
        return run(f"SELECT count(*) FROM ({sql}) AS counted", parameters)[0][0]

    def column(self, *values: Any) -> list[Any]:
        return [value for (value,) in self.rows(*values)]


def run(sql: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []
