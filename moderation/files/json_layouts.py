"""Finds the records in a JSON document: a list, a list inside an object, or an object keyed by id."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from moderation.files.columns import Columns
from moderation.files.json_stream import JsonStream

WRAPPERS = {"data", "result", "results", "response", "items", "posts", "comments", "tweets", "terms"}
MEMBERS_SAMPLED = 100


class Layout(NamedTuple):
    kind: Literal["list", "wrapped", "keyed", "single"]
    # The keys that lead to the records.
    path: tuple[str, ...] = ()


def find_layout(stream: JsonStream, columns: Columns, path: tuple[str, ...] = ()) -> Layout:
    if stream.peek() != "{":
        return Layout("list")
    some_list = None
    for key in islice(stream.members(), MEMBERS_SAMPLED):
        if stream.peek() == "[":
            for position, item in enumerate(stream.items()):
                if _is_record(item, columns) or (not position and key.lower() in WRAPPERS):
                    return Layout("wrapped", (*path, key))
                some_list = some_list or key
        elif stream.peek() == "{" and key.lower() in WRAPPERS and len(path) < 3:
            return find_layout(stream, columns, (*path, key))
        elif _is_record(value := stream.value(), columns) and key.lower() not in ("meta", "metadata", "info"):
            return Layout("keyed", path)
        elif (
            isinstance(value, str)
            and columns.has_main([key])
            and key.lower() in columns.names[columns.main][:3]
        ):
            return Layout("single", path)
    return Layout("wrapped", (*path, some_list)) if some_list else Layout("keyed", path)


def values_in(stream: JsonStream, layout: Layout, columns: Columns) -> Iterator[Any]:
    if layout.path:
        yield from _inside(stream, layout, columns)
    elif layout.kind == "single":
        yield stream.value()
    elif layout.kind == "keyed":
        for key in stream.members():
            value = stream.value()
            yield {"key": key, **value} if isinstance(value, dict) else {"key": key, "value": value}
    else:
        yield from stream.items()


def _inside(stream: JsonStream, layout: Layout, columns: Columns) -> Iterator[Any]:
    for key in stream.members():
        if key == layout.path[0]:
            yield from values_in(stream, layout._replace(path=layout.path[1:]), columns)
        elif stream.peek() == "[":
            # A second list of the same kind of record, such as "test" beside "train", belongs to the table.
            items = stream.items()
            first = next(items, None)
            yield from (item for item in chain([first], items) if _is_record(first, columns))
        else:
            stream.value()


def _is_record(value: Any, columns: Columns) -> bool:
    return isinstance(value, dict) and columns.has_main(value)
