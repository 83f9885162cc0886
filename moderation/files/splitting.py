"""Splits lines into cells, without letting a stray quote swallow the rows after it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moderation.files.columns import Cells
from moderation.files.limits import MAX_LINES_IN_ROW, MAX_ROW_LENGTH

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))

# Stands in as the separator of a file with one column, as no decoded text holds it.
NO_SEPARATOR = "\ud800"


class Dialect(NamedTuple):
    separator: str
    # False where quotes around a cell that needs none are part of its text, as in most TSV files.
    quotes_freely: bool = True
    space_after_separator: bool = False


def split_rows(lines: Iterable[str], dialect: Dialect) -> Iterator[tuple[int, Cells]]:
    """Each row's first line number and cells."""
    source = iter(lines)
    ahead: deque[str] = deque()
    number = 1
    while line := (ahead.popleft() if ahead else next(source, "")):
        if '"' not in line:
            yield number, _literal(line, dialect)
            number += 1
            continue
        taken = [line]
        cells = _unquoted(_continued(taken, ahead, source), dialect)
        if cells is None or _quotes_are_text(taken, cells, dialect):
            ahead.extendleft(reversed(taken[1:]))
            taken, cells = [line], _literal(line, dialect)
        yield number, cells
        number += len(taken)


def _literal(line: str, dialect: Dialect) -> Cells:
    cells = line.rstrip("\r\n").split(dialect.separator)
    return [cell.lstrip(" ") for cell in cells] if dialect.space_after_separator else cells


def _continued(taken: list[str], ahead: deque[str], source: Iterator[str]) -> Iterator[str]:
    """Feeds the CSV parser, and keeps what it took so that it can be put back."""
    yield taken[0]
    while len(taken) < MAX_LINES_IN_ROW and (line := ahead.popleft() if ahead else next(source, "")):
        taken.append(line)
        yield line


def _unquoted(lines: Iterator[str], dialect: Dialect) -> Cells | None:
    reader = csv.reader(
        lines, delimiter=dialect.separator, skipinitialspace=dialect.space_after_separator, strict=True
    )
    try:
        return next(reader)
    except csv.Error:
        return None


def _quotes_are_text(taken: list[str], cells: Cells, dialect: Dialect) -> bool:
    if len(taken) > 1:
        # Texts hardly hold tabs, so two full rows joined by quotes are two rows.
        tabs = len(cells) - 1
        return dialect.separator == "\t" and 0 < taken[0].count("\t") == taken[-1].count("\t") >= tabs
    if dialect.quotes_freely:
        return False
    literal = _literal(taken[0], dialect)
    return len(literal) == len(cells) and not any(
        '"' in cell and cell != raw for cell, raw in zip(cells, literal, strict=True)
    )
