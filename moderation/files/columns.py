"""Recognises columns by name, and finds the header among a file's first rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

Cells = list[str]
# Given the first rows of a file with no known header: a name for each column ("" for none),
# or None if the first row does not look like data.
Headerless = Callable[[Sequence[Cells]], Sequence[str] | None]

ROWS_ABOVE_HEADER = 30


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name)).casefold()


class Header(NamedTuple):
    names: list[str]
    # How many of the sampled rows lie before the data.
    rows_before_data: int
    # 2 and more if names were recognised, 1 if the content told the columns apart, else 0.
    certainty: int


class Columns:
    """The fields that a reader wants, each with the column names it goes by, best first.

    The first field is the one that every row needs, and the one that a plain list of lines fills.
    """

    def __init__(self, names: Mapping[str, Sequence[str]], headerless: Headerless | None = None) -> None:
        self.names = {field: [folded(name) for name in aliases] for field, aliases in names.items()}
        self.main = next(iter(names))
        self._known = {name for aliases in self.names.values() for name in aliases}
        self._headerless = headerless

    def has_main(self, names: Iterable[str]) -> bool:
        return any(folded(name) in self.names[self.main] for name in names if len(name) < 100)

    def find(self, field: str, names: Sequence[str]) -> str | None:
        by_folded = {folded(name): name for name in reversed(names)}
        return next((by_folded[alias] for alias in self.names[field] if alias in by_folded), None)

    def header(self, rows: Sequence[Cells]) -> Header:
        """Find the header in a sample of rows, none of them empty."""
        if not rows:
            return Header([], 0, 0)
        width = usual_width(rows)
        if named := self._named_header(rows, width):
            return named
        start = next(index for index, cells in enumerate(rows) if len(cells) == width)
        if width == 1:
            return Header([self.main], 0, 0)
        if self._headerless and (names := self._headerless([cells for cells in rows if len(cells) == width])):
            return Header(_distinct(names), 0, 1)
        filled = Counter(map(_filled, rows)).most_common(1)[0][0]
        start = next(
            (i for i, cells in enumerate(rows[:ROWS_ABOVE_HEADER]) if _filled(cells) >= filled), start
        )
        return Header(_distinct(rows[start]), start + 1, 0)

    def _named_header(self, rows: Sequence[Cells], width: int) -> Header | None:
        best: Header | None = None
        widest_above = 0
        for index, cells in enumerate(rows[:ROWS_ABOVE_HEADER]):
            known = len({folded(cell) for cell in cells if len(cell) < 100} & self._known)
            # One familiar word may be data, or a title: it counts only in the first row of full width.
            alone = (
                self.has_main(cells) and _filled(cells) > widest_above and len(cells) in (width, width - 1)
            )
            leading = best is None or widest_above < _filled(cells)
            if (known > 1 or alone) and leading and (best is None or known + 1 > best.certainty):
                best = Header(_distinct(cells), index + 1, known + 1)
            if not cells[0].startswith("# "):
                widest_above = max(widest_above, _filled(cells))
        return best


def usual_width(rows: Sequence[Cells]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width))


def _filled(cells: Cells) -> int:
    return sum(1 for cell in cells if cell.strip())


def _distinct(names: Sequence[str]) -> list[str]:
    result: dict[str, None] = {}
    for position, raw in enumerate(names, 1):
        name = raw.replace("\0", "").encode(errors="replace").decode().strip() or f"Column {position}"
        result[f"{name} ({position})" if name in result else name] = None
    return list(result)
