"""Writes records as a stream of JSON Lines, or of CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice

import orjson

# An apostrophe makes a spreadsheet show a cell as text. A cell that already looks guarded gets one
# too, so that the guard can be taken off again.
NEEDS_GUARD = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
ROWS_IN_CHUNK = 500


def jsonl_chunks(records: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    records = iter(records)
    while chunk := b"".join(_json_line(record) for record in islice(records, ROWS_IN_CHUNK)):
        # Some readers split lines at these characters too.
        yield (
            chunk.replace(b"\xe2\x80\xa8", b"\\u2028")
            .replace(b"\xe2\x80\xa9", b"\\u2029")
            .replace(b"\xc2\x85", b"\\u0085")
        )


def _json_line(record: Mapping[str, object]) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def csv_chunks(columns: Sequence[str], records: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel misreads umlauts and emoji."""
    yield codecs.BOM_UTF8 + _csv_lines([map(_cell, columns)])
    rows = (map(_cell, map(record.get, columns)) for record in records)
    while chunk := _csv_lines(islice(rows, ROWS_IN_CHUNK)):
        yield chunk


def _csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode()


def _cell(value: object) -> object:
    if value is None:
        return ""
    if isinstance(value, str):
        return "'" + value if NEEDS_GUARD.match(value) else value
    if isinstance(value, datetime):
        return value.isoformat()
    return orjson.dumps(value).decode() if isinstance(value, list | dict | bool) else value


def without_formula_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and NEEDS_GUARD.match(cell) else cell
