"""Queries that are turned into SQL only once. Doing that takes Django ten times as long as running them."""

from collections.abc import Callable
from functools import cached_property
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
    """For the review screen's requests. Each argument of `build` stands for one id, text or time."""

    def __init__(self, build: Callable[..., QuerySet[Row, Any]]) -> None:
        self.build = build

    @cached_property
    def compiled(self) -> tuple[type[Row], str, tuple[Any, ...]]:
        rows = self.build(*map(Parameter, range(self.build.__code__.co_argcount)))
        return rows.model, *rows.query.sql_with_params()

    def parameters(self, values: tuple[Any, ...]) -> list[Any]:
        adapted = [connection.ops.adapt_unknown_value(value) for value in values]
        return [adapted[each.position] if isinstance(each, Parameter) else each for each in self.compiled[2]]

    def objects(self, *values: Any) -> list[Row]:
        """For a query without `select_related`."""
        model, sql, _ = self.compiled
        return list(model._default_manager.raw(sql, self.parameters(values)))

    def first(self, *values: Any) -> Row | None:
        return next(iter(self.objects(*values)), None)

    def rows(self, *values: Any) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and texts."""
        return run(self.compiled[1], self.parameters(values))

    def count(self, *values: Any) -> int:
        return run(f"SELECT count(*) FROM ({self.compiled[1]}) AS counted", self.parameters(values))[0][0]

    def column(self, *values: Any) -> list[Any]:
        return [value for (value,) in self.rows(*values)]


def run(sql: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []
