"""Reads CSV, TSV and plain text, whatever separator and name they were saved with."""

import re
from collections.abc import Iterator
from itertools import islice

from lexicon.messages import translated
from moderation.files.columns import Cells, Columns, Header
from moderation.files.errors import BadRow
from moderation.files.records import SAMPLE_ROWS, Record, is_empty, to_record
from moderation.files.source import Source, unsupported
from moderation.files.splitting import NO_SEPARATOR, Dialect, split_rows

SEPARATORS = "\t,;|"
HINT = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
FENCE = re.compile(r"```\w*\s*")
QUOTED_CELL = re.compile(r'(?:^|\t)"[^\t]*"(?:\t|\r?$)')
CELL_WITH_DOUBLED_QUOTES = re.compile(r'(?:^|\t)"[^"\t]*(?:""[^"\t]*)+"(?:\t|\r?$)')
SAMPLE_LENGTH = 500_000


class DelimitedReader:
    def __init__(self, source: Source, columns: Columns) -> None:
        self._source, self._columns = source, columns
        self._is_table = source.suffix in (".csv", ".tsv", ".tab")
        head = self._head()
        if sum(line.count("\0") for line in head) > max(20, sum(map(len, head)) // 20):
            raise unsupported(translated("The file is not text, or is UTF-16 without a byte-order mark."))
        hint = HINT.fullmatch(head[0]) if head else None
        dialects = [_dialect(head, separator) for separator in (hint[1] if hint else SEPARATORS)]
        tables = [table for dialect in dialects if (table := self._as_table(head, dialect))]
        if tables:
            self._dialect, header, rows = max(
                tables, key=lambda table: (table[1].certainty, len(table[1].names))
            )
        else:
            self._dialect = Dialect(NO_SEPARATOR)
            rows = self._sample(head, self._dialect)
            header = columns.header([cells for _, cells in rows])
        self.names = header.names
        self._is_plain = not tables and not self._is_table and not header.certainty
        self._header_line = (
            rows[header.rows_before_data - 1][0] if header.rows_before_data else int(bool(hint))
        )
        data = [cells for _, cells in rows[header.rows_before_data :]]
        self._rows_end_in_separator = len(data) > 1 and all(
            cells[len(self.names) :] == [""] for cells in data
        )

    def _head(self) -> list[str]:
        lines, length = [], 0
        for line in islice(self._lines(), SAMPLE_ROWS):
            lines.append(line)
            if (length := length + len(line)) > SAMPLE_LENGTH:
                break
        return lines

    def _lines(self) -> Iterator[str]:
        lines = self._source.lines()
        first = next(lines, "\n")
        if FENCE.fullmatch(first):
            yield "\n"
            yield from ("\n" if FENCE.fullmatch(line) else line for line in lines)
        else:
            yield first
            yield from lines

    @staticmethod
    def _sample(head: list[str], dialect: Dialect) -> list[tuple[int, Cells]]:
        rows = split_rows(head, dialect)
        return [row for row in rows if not is_empty(row[1]) and not (row[0] == 1 and HINT.fullmatch(head[0]))]

    def _as_table(
        self, head: list[str], dialect: Dialect
    ) -> tuple[Dialect, Header, list[tuple[int, Cells]]] | None:
        """The sample as a table in this dialect, unless the separator is only punctuation in it."""
        rows = self._sample(head, dialect)
        header = self._columns.header([cells for _, cells in rows])
        if len(header.names) < 2 or (header.certainty < 2 and self._columns.has_main([head[0]])):
            return None
        regular = sum(len(cells) == len(header.names) for _, cells in rows) / len(rows)
        if header.certainty > 2 or (header.certainty and regular > 0.5):
            return dialect, header, rows
        if (self._is_table or dialect.separator == "\t") and regular > 0.7:
            return dialect, header, rows
        return None

    def __iter__(self) -> Iterator[Record | BadRow]:
        if self._is_plain:
            rows = ((number, [line.rstrip()]) for number, line in enumerate(self._lines(), 1))
        else:
            rows = (row for row in split_rows(self._lines(), self._dialect) if row[0] > self._header_line)
        for number, cells in rows:
            if self._rows_end_in_separator and cells[len(self.names) :] == [""]:
                cells.pop()
            if record := to_record(number, self.names, cells):
                yield record


def _dialect(head: list[str], separator: str) -> Dialect:
    split = [line for line in head if separator in line and not HINT.fullmatch(line)]
    if separator == "\t":
        always_quoted = len(split) > 2 and all(QUOTED_CELL.search(line) for line in split[1:])
        quoted_header = bool(split) and all(cell.startswith('"') for cell in split[0].split("\t"))
        escapes = any(CELL_WITH_DOUBLED_QUOTES.search(line) for line in split)
        return Dialect(separator, quotes_freely=always_quoted or quoted_header or escapes)
    spaced = bool(split) and split[0].count(separator) == split[0].count(separator + " ")
    return Dialect(separator, space_after_separator=spaced)
