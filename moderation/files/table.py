"""Reads any supported file as a stream of numbered rows of exact strings.

TERMS = Columns({"term": ["term", "word", "lemma"], "score": ["score"]})
for row in Table(path, TERMS).rows(on_bad=problems.append):
    row.number, row.fields["term"], row.fields.get("score"), row.extra
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexicon.messages import translated
from moderation.files.columns import Columns, folded
from moderation.files.delimited import DelimitedReader
from moderation.files.errors import BadRow, FileError, OnBad, only_good, quoted, refuse
from moderation.files.json_records import JsonReader, is_json
from moderation.files.limits import MAX_COLUMNS
from moderation.files.records import Reader
from moderation.files.source import Source

# Field to column name, overriding what is recognised; None or "" leaves the field unread.
ColumnMapping = Mapping[str, str | None]


class Row(NamedTuple):
    number: int
    # By field, for the fields that have a column.
    fields: dict[str, str]
    # The other columns, by name.
    extra: dict[str, str]


class Table:
    """`names` lists the file's columns, and `found` says which of them holds which field."""

    def __init__(self, path: Path | str, columns: Columns, mapping: ColumnMapping | None = None) -> None:
        self._mapping = dict(mapping or {})
        if unknown := self._mapping.keys() - columns.names.keys():
            raise FileError(
                f"There is no field {min(unknown)!r}. The fields are: {', '.join(columns.names)}."
            )
        self._columns = columns
        self._source = Source(Path(path))
        self._reader = _reader(self._source, columns)
        self.names = self._reader.names
        self.is_delimited = isinstance(self._reader, DelimitedReader)
        if len(self.names) > MAX_COLUMNS:
            raise FileError(
                translated(
                    "The file has {count} columns, and the limit is {limit}.",
                    count=len(self.names),
                    limit=MAX_COLUMNS,
                )
            )
        self.found: dict[str, str] = {}
        for field, wanted in self._mapping.items():
            if wanted:
                self.found[field] = self._column_called(wanted)
        self._recognise()

    @property
    def done(self) -> float:
        """The share of the file read so far, from 0 to 1."""
        return self._source.done

    def require(self, *fields: str) -> None:
        for field in fields:
            if field not in self.found:
                raise FileError(
                    translated(
                        "The file has no {field} column. Its columns are: {columns}. "
                        "Name the right one {name} "
                        "in the file's first row.",
                        field=field,
                        columns=self._listed(),
                        name=repr(field),
                    )
                )

    def rows(self, on_bad: OnBad = refuse) -> Iterator[Row]:
        """The good rows, from the start. A bad one goes to `on_bad`, which by default raises FileError."""
        return only_good(self, on_bad)

    def __iter__(self) -> Iterator[Row | BadRow]:
        if self.names:
            self.require(self._columns.main)
        known, empty = len(self.names), True
        found = list(self.found.items())
        for record in self._reader:
            empty = False
            if isinstance(record, BadRow):
                yield record
                continue
            if len(self.names) > known:
                self._recognise()
                known, found = len(self.names), list(self.found.items())
            number, cells = record
            yield Row(number, {field: cells.pop(name, "") for field, name in found}, cells)
        if empty:
            raise FileError(
                translated("The file has a header but no rows.")
                if self.names
                else translated("The file is empty.")
            )

    def preview(self, count: int = 5) -> list[list[str]]:
        """The first rows as they stand in the file, in the order of `names`."""
        records = (record for record in islice(self._reader, count * 20) if not isinstance(record, BadRow))
        return [[cells.get(name, "") for name in self.names] for _, cells in islice(records, count)]

    def _recognise(self) -> None:
        for field in self._columns.names:
            if field not in self.found and field not in self._mapping:
                free = [name for name in self.names if name not in self.found.values()]
                if name := self._columns.find(field, free):
                    self.found[field] = name

    def _column_called(self, wanted: str) -> str:
        alike = (name for name in self.names if folded(name) == folded(wanted))
        name = wanted if wanted in self.names else next(alike, None)
        if name is None:
            raise FileError(
                translated(
                    "The file has no column {name}. Its columns are: {columns}.",
                    name=quoted(wanted),
                    columns=self._listed(),
                )
            )
        if name in self.found.values():
            raise FileError(
                translated(
                    "The column {name} is chosen for two fields. Choose it for one.", name=quoted(name)
                )
            )
        return name

    def _listed(self) -> str:
        return ", ".join(map(quoted, self.names[:20])) + (", …" if len(self.names) > 20 else "")


def _reader(source: Source, columns: Columns) -> Reader:
    if source.is_workbook:
        # openpyxl takes a fifth of a second to import, which other formats need not pay.
        from moderation.files.workbook import WorkbookReader

        return WorkbookReader(source, columns)
    return JsonReader(source, columns) if is_json(source) else DelimitedReader(source, columns)
