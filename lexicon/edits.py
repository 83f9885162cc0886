"""Changes to a text that remember where each character came from."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class Edited:
    """A text after sorted, non-overlapping edits. `source` is the original, or an earlier round of edits."""

    __slots__ = ("_edits", "_source", "_starts", "text")

    def __init__(self, source: "str | Edited", edits: Sequence[Edit] = ()) -> None:
        self._source = source
        self._edits = edits
        self._starts: list[int] = []
        self.text: str = source if isinstance(source, str) else source.text
        if edits:
            pieces, read, written = [], 0, 0
            for start, end, replacement in edits:
                pieces += [self.text[read:start], replacement]
                self._starts.append(written + start - read)
                read, written = end, self._starts[-1] + len(replacement)
            self.text = "".join(pieces) + self.text[read:]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty range of `text` lies in the original. A replacement counts as a whole."""
        if self._edits:
            start, end = self._origin(start)[0], self._origin(end - 1)[1]
        return (start, end) if isinstance(self._source, str) else self._source.original_span(start, end)

    def _origin(self, position: int) -> tuple[int, int]:
        index = bisect_right(self._starts, position) - 1
        if index >= 0:
            edit = self._edits[index]
            beyond = position - self._starts[index] - len(edit.replacement)
            if beyond < 0:
                return edit.start, edit.end
            position = edit.end + beyond
        return position, position + 1
