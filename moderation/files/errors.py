"""What can go wrong with a file, in words for the person who brought it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, NoReturn, TypeVar

from lexicon.messages import translated

Good = TypeVar("Good")

# What `quoted` gives, with the space before it. One character, as in "expecting ','", says nothing of a post.
QUOTED = re.compile(r""" (['"])(?:\\.|(?!\1)[^\\]){2,}\1""")


class FileError(ValueError):
    """A file cannot be read. The message names the cause, for the user."""


class BadRow(NamedTuple):
    """A row that cannot be used. `number` is its line, its sheet row, or its place in a JSON list."""

    number: int
    reason: str

    def __str__(self) -> str:
        return translated("Row {number}: {reason}", number=str(self.number), reason=self.reason)

    @property
    def reason_to_store(self) -> str:
        """Without the file's values: in a shifted row, any of them may be a post's text or author."""
        return QUOTED.sub("", self.reason)


OnBad = Callable[[BadRow], object]


def only_good(rows: Iterable[Good | BadRow], on_bad: OnBad) -> Iterator[Good]:
    for row in rows:
        if isinstance(row, BadRow):
            on_bad(row)
        else:
            yield row


def refuse(row: BadRow) -> NoReturn:
    """The default for bad rows, so that no caller drops one unnoticed."""
    raise FileError(str(row))


def quoted(value: str) -> str:
    """A value from a file, cut to fit a message."""
    return repr(value if len(value) <= 40 else value[:40] + "…")
