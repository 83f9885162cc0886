"""Pages of a long list, without counting it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 50
LAST_PAGE = 100_000


@dataclass
class Page:
    """Show its links with site/pager.html."""

    rows: list[Any]
    number: int
    has_next: bool


def page_of(request: HttpRequest, rows: QuerySet[Any, Any]) -> Page:
    return page_from(request, lambda start, stop: rows[start:stop])


def page_from(request: HttpRequest, rows_between: Callable[[int, int], Iterable[Any]]) -> Page:
    asked = request.GET.get("page", "")
    number = min(max(int(asked[:9]), 1), LAST_PAGE) if asked.isdecimal() else 1
    found = list(rows_between((number - 1) * PAGE_SIZE, number * PAGE_SIZE + 1))
    return Page(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)
