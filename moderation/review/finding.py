"""Finds the first posts, in some order, that meet some conditions, without reading all that do.

There are two ways, and both give the same posts. Walking goes down the order's index and checks each post,
which is quick if matches are common. Looking up takes one condition's matches from its index and sorts them,
which is quick if they are rare. Neither database knows which holds for a word, so a short walk finds out.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, Case, Max, Q, QuerySet, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce

from moderation.posts.models import LISTED, Post
from moderation.posts.prepared import run

FIRST_WALK = 400
# Checking this many posts is quicker than asking another index.
FEW = 2000
# A further walk is this many times as long as should be needed.
MARGIN = 1.5
# By an order's column, the columns that an index has in front of it; the most selective first.
LEADING = {
    "id": ["thread", "imported_with", "hold_reason", "source", "language", "outcome"],
    "score": ["outcome"],
    "queue_at": ["source", "language"],
    "posted_at": [],
}
# In place of a column: the condition is left to the database's own planner.
PLANNED = "*"
# How to pack ids into one text and read them back, which spares a second search.
ID_LISTS = {
    "postgresql": ("array_agg(id)::text", "SELECT unnest(%s::bigint[])"),
    "sqlite": ("json_group_array(id)", "SELECT value FROM json_each(%s)"),
}


class Index(NamedTuple):
    """The matches are the posts whose `column` is among `ids`."""

    column: str
    ids: QuerySet[Any, Any] | RawSQL

    def sql(self) -> tuple[str, Sequence[Any]]:
        return (
            (self.ids.sql, self.ids.params)
            if isinstance(self.ids, RawSQL)
            else self.ids.query.sql_with_params()
        )


class Condition(NamedTuple):
    # Quick for one post at hand.
    check: Q
    matches: Index | None = None
    # The post's column, if the condition is about only one, and its value, if it allows only one.
    column: str = ""
    value: Any = None

    def for_all(self) -> Q:
        """As a filter for a query that reads all matches."""
        return (
            Q(revision__in=self.matches.ids) if self.matches and self.matches.column != "id" else self.check
        )


class Order(NamedTuple):
    """Leaves out the posts that have nothing in the column."""

    column: str
    descending: bool = False

    @property
    def present(self) -> Q:
        return Q((f"{self.column}__isnull", False))

    def sort(self, posts: QuerySet[Post], *keys: Any) -> QuerySet[Post]:
        return posts.order_by(*keys).reverse() if self.descending else posts.order_by(*keys)


def find_posts(conditions: Sequence[Condition], order: Order, wanted: int) -> list[int]:
    line, others = line_up(conditions, order)
    if not others:
        return list(line.values_list("pk", flat=True)[:wanted])
    length = FIRST_WALK
    while len(found := walk(line, others, length, wanted)) < wanted and line.values("pk")[length:].exists():
        # Without a match to go by, the next walk must be much longer even if only one is wanted.
        needed = length * wanted / len(found) if found else length * max(wanted, 50)
        matches = len(found) / length * Post.objects.aggregate(last=Max("pk"))["last"] if found else 0
        length = int(MARGIN * needed)
        if matches < needed and (rarest := rarest_of(others, length)):
            met, ids = rarest
            return look_up(ids, [each for each in conditions if each is not met], order, wanted)
    return found


def line_up(conditions: Sequence[Condition], order: Order) -> tuple[QuerySet[Post], list[Condition]]:
    """The posts as one index holds them in this order, and the conditions that it does not serve."""
    values = {each.column: each.value for each in conditions if each.value is not None}
    leading = [column for column in LEADING[order.column] if column in values][:1]
    line = Post.objects.filter(
        order.present, *(each.check for each in conditions if each.column in (order.column, PLANNED))
    )
    for column in leading:
        # Given an equality, PostgreSQL may walk all posts instead, in the hope of early matches.
        line = line.filter(LISTED, (f"{column}__gte", values[column]), (f"{column}__lte", values[column]))
    others = [each for each in conditions if each.column not in (*leading, order.column, PLANNED)]
    return order.sort(line, *dict.fromkeys([*leading, order.column, "id"])), others


def walk(line: QuerySet[Post], conditions: Sequence[Condition], length: int, wanted: int) -> list[int]:
    checked = line.annotate(fits=unindexed(*(each.check for each in conditions))).values("id", "fits")
    try:
        sql, parameters = checked[:length].query.sql_with_params()
    except EmptyResultSet:
        return []
    return [pk for (pk,) in run(f"SELECT id FROM ({sql}) AS line WHERE fits LIMIT %s", [*parameters, wanted])]


def rarest_of(conditions: Sequence[Condition], limit: int) -> tuple[Condition, Index] | None:
    """The condition with the fewest matches, and their ids, if they are fewer than `limit`."""
    pack, unpack = ID_LISTS[connection.vendor]
    rarest = None
    for condition in conditions:
        if condition.matches and (not rarest or limit > FEW):
            sql, parameters = condition.matches.sql()
            query = f"WITH found(id) AS ({sql} LIMIT %s) SELECT count(*), {pack} FROM found"
            [(count, ids)] = run(query, [*parameters, limit])
            if count < limit:
                rarest, limit = (condition, Index(condition.matches.column, RawSQL(unpack, [ids]))), count
    return rarest


def look_up(index: Index, others: Sequence[Condition], order: Order, wanted: int) -> list[int]:
    posts = Post.objects.filter(among(index), unindexed(order.present, *(each.check for each in others)))
    # No index can give this order, so the database is not tempted to walk.
    keys = [Coalesce(column, column) for column in dict.fromkeys([order.column, "id"])]
    return list(order.sort(posts, *keys).values_list("pk", flat=True)[:wanted])


def among(index: Index) -> RawSQL:
    """For few ids, and as the only condition that an index can serve."""
    sql, parameters = index.sql()
    # PostgreSQL takes an array for short, and so never reads all posts to join them to it.
    test = f"= ANY(ARRAY({sql}))" if connection.vendor == "postgresql" else f"IN ({sql})"
    return RawSQL(f"posts_post.{index.column} {test}", parameters, BooleanField())


def unindexed(*tests: Q) -> Case:
    """Inside a CASE, tests have no say in which index the database takes."""
    return Case(When(Q(*tests), then=True), default=False)
