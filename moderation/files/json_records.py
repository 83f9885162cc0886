"""Reads JSON and JSON Lines. Nested objects become columns such as `user.name`."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import orjson

from lexicon.messages import translated
from moderation.files.columns import Columns, folded
from moderation.files.errors import BadRow
from moderation.files.json_layouts import find_layout, values_in
from moderation.files.json_stream import DECODER, SPACE, JsonStream, too_deep
from moderation.files.limits import MAX_COLUMNS, MAX_JSON_DEPTH, MAX_ROW_LENGTH
from moderation.files.records import SAMPLE_ROWS, Record, is_decoded, too_long, undecodable
from moderation.files.source import Source

JSON_START = re.compile(r'\s*(\[\s*\{\s*"|\{\s*"[^\n]*"\s*:)')
RECORD_PER_LINE = re.compile(r"\s*\{.*\},?[ \t]*[\r\n]\s*\{")
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
LINE_SUFFIXES = (".jsonl", ".ndjson")


def is_json(source: Source) -> bool:
    with source.text() as stream:
        return source.suffix in (".json", *LINE_SUFFIXES) or bool(JSON_START.match(stream.read(1000)))


class JsonReader:
    def __init__(self, source: Source, columns: Columns) -> None:
        self._source, self._columns = source, columns
        self.names: list[str] = []
        self._spelling: dict[str, str] = {}
        with source.text() as stream:
            start = SPACE.sub("", stream.read(MAX_ROW_LENGTH), count=1)
        is_document = start.startswith("[") or re.match(r"\{\s*\n", start)
        self._by_line = not start or bool(
            RECORD_PER_LINE.match(start) or (source.suffix in LINE_SUFFIXES and not is_document)
        )
        if not self._by_line:
            with source.text() as stream:
                self._layout = find_layout(JsonStream(stream), columns)
        for _ in islice(self, SAMPLE_ROWS):
            pass

    def __iter__(self) -> Iterator[Record | BadRow]:
        return self._lines() if self._by_line else self._document()

    def _lines(self) -> Iterator[Record | BadRow]:
        for number, line in enumerate(self._source.lines(), 1):
            if len(line) >= MAX_ROW_LENGTH:
                yield too_long(number)
            elif not is_decoded(line):
                yield undecodable(number)
            elif SPACE.sub("", line, count=1):
                try:
                    yield self._record(number, DECODER.decode(line.rstrip().removesuffix(",")))
                except json.JSONDecodeError as error:
                    yield BadRow(
                        number,
                        translated(
                            "it is not valid JSON ({cause}, column {column}).",
                            cause=error.msg.lower(),
                            column=error.colno,
                        ),
                    )
                except RecursionError:
                    yield BadRow(number, too_deep())

    def _document(self) -> Iterator[Record | BadRow]:
        with self._source.text() as text:
            stream = JsonStream(text)
            for number, value in enumerate(values_in(stream, self._layout, self._columns), 1):
                if number % 256 == 1:
                    self._source.note_position(text)
                yield self._record(number, value)
            if stream.peek():
                raise stream.error(
                    translated("there is more after the document's end. Put one record on each line.")
                )

    def _record(self, number: int, value: Any) -> Record | BadRow:
        if isinstance(value, str):
            value = {self._columns.main: value}
        if not isinstance(value, dict):
            return BadRow(number, translated("expected an object with named fields, or a text."))
        cells: dict[str, str] = {}
        try:
            self._flatten(value, "", cells, 1)
        except RecursionError:
            return BadRow(number, too_deep())
        return number, cells

    def _flatten(self, record: dict[str, Any], prefix: str, cells: dict[str, str], depth: int) -> None:
        for key, value in record.items():
            if isinstance(value, dict) and depth < MAX_JSON_DEPTH:
                self._flatten(value, f"{prefix}{key}.", cells, depth + 1)
                continue
            name = self._spelling.get(prefix + key) or self._new_name(prefix + key)
            value = _storable(value, depth)
            if not isinstance(value, str):
                value = "" if value is None else orjson.dumps(value).decode()
            cells[_storable(prefix + key, 0) if name in cells else name] = value

    def _new_name(self, key: str) -> str:
        """Records that spell a key differently, as `Text` and `text`, share one column."""
        name: str = _storable(key, 0)
        if len(self._spelling) < MAX_COLUMNS:
            name = next((known for known in self.names if folded(known) == folded(name) != ""), name)
            self._spelling[key] = name
            if name not in self.names:
                self.names.append(name)
        return name


def _storable(value: Any, depth: int) -> Any:
    """The value without NUL characters and halves of emoji, which databases refuse."""
    if isinstance(value, str):
        return (value if is_decoded(value) else HALF_CHARACTER.sub("\ufffd", value)).replace("\0", "")
    if isinstance(value, list | dict) and depth >= MAX_JSON_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_storable(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {_storable(key, 0): _storable(item, depth + 1) for key, item in value.items()}
    return value
