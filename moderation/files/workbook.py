"""Reads the sheet of an xlsx workbook that holds the table."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from typing import Any

import openpyxl

from lexicon.messages import translated
from moderation.files.columns import Cells, Columns, Header
from moderation.files.errors import BadRow, FileError
from moderation.files.records import SAMPLE_ROWS, Record, is_empty, to_record
from moderation.files.source import Source

# Excel stores control characters, such as a carriage return, in this spelling.
ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
MAX_SHEET_ROWS = 1_048_576


class WorkbookReader:
    def __init__(self, source: Source, columns: Columns) -> None:
        self._source = source
        with self._sheets() as sheets:
            tables = {sheet.title: self._find_table(sheet, columns) for sheet in sheets}
        tables = {title: table for title, table in tables.items() if table[0].names}
        if not tables:
            raise FileError(translated("The workbook is empty."))
        self._title = max(tables, key=lambda title: (tables[title][0].certainty, len(tables[title][0].names)))
        header, self._header_row, self._left = tables[self._title]
        self.names = header.names
        alike = [repr(title) for title, table in tables.items() if table[0].names == self.names]
        if len(alike) > 1 and header.certainty:
            raise FileError(
                translated(
                    "The sheets {sheets} and {last} each hold a table. Save each as its own file.",
                    sheets=", ".join(alike[:-1]),
                    last=alike[-1],
                )
            )

    @contextmanager
    def _sheets(self) -> Iterator[list[Any]]:
        # Its warnings are about formatting that it drops.
        warnings.filterwarnings("ignore", module="openpyxl")
        with self._source.binary() as stream:
            try:
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
                yield [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            except (KeyError, IndexError, TypeError, ValueError, SyntaxError) as error:
                raise FileError(translated("The workbook is damaged. Open it and save it again.")) from error

    def _rows(self, sheet: Any) -> Iterator[tuple[int, Cells]]:
        # Some programs state a wrong size, which would cut rows off; it serves only for progress.
        stated_rows = sheet.max_row or MAX_SHEET_ROWS
        sheet.reset_dimensions()
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), MAX_SHEET_ROWS), 1):
            self._source.done = min(1.0, number / stated_rows)
            cells = [_as_text(value) for value in values]
            if not is_empty(cells):
                while not cells[-1]:
                    cells.pop()
                yield number, cells

    def _find_table(self, sheet: Any, columns: Columns) -> tuple[Header, int, int]:
        """The header, its row number, and the number of empty columns to its left."""
        rows = list(islice(self._rows(sheet), SAMPLE_ROWS))
        left = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        width = max((len(cells) for _, cells in rows), default=0)
        header = columns.header([(cells + [""] * width)[left:width] for _, cells in rows])
        return header, rows[header.rows_before_data - 1][0] if header.rows_before_data else 0, left

    def __iter__(self) -> Iterator[Record | BadRow]:
        with self._sheets() as sheets:
            for number, cells in self._rows(next(sheet for sheet in sheets if sheet.title == self._title)):
                cells = cells[self._left :]
                cells += [""] * (len(self.names) - len(cells))
                names = self.names + [f"Column {i + 1}" for i in range(len(self.names), len(cells))]
                if number > self._header_row and (record := to_record(number, names, cells)):
                    yield record


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return (
                ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
            )
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case date():
            return value.isoformat()
    return str(value)
