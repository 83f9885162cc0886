"""What can go wrong with a file, in words for the person who brought it."""

from typing import NamedTuple, NoReturn


class FileError(ValueError):
    """A file cannot be read. The message names the cause, for the user."""


class BadRow(NamedTuple):
    """A row that cannot be used. `number` is its line, its sheet row, or its place in a JSON list."""

    number: int
    reason: str

    def __str__(self) -> str:
        return f"Row {self.number}: {self.reason}"


def refuse(row: BadRow) -> NoReturn:
    """The default for bad rows, so that no caller drops one unnoticed."""
    raise FileError(str(row))


def quoted(value: str) -> str:
    """A value from a file, cut to fit a message."""
    return repr(value if len(value) <= 40 else value[:40] + "…")
