"""What every format's reader yields: numbered records of strings that both databases can store."""

from collections.abc import Iterator
from typing import Protocol

from lexicon.messages import translated
from moderation.files.columns import Cells
from moderation.files.errors import BadRow
from moderation.files.limits import MAX_ROW_LENGTH

Record = tuple[int, dict[str, str]]

SAMPLE_ROWS = 500


class Reader(Protocol):
    # In JSON, later records can add to these.
    names: list[str]

    def __iter__(self) -> Iterator[Record | BadRow]: ...


def too_long(number: int) -> BadRow:
    return BadRow(
        number, translated("it is longer than the limit of {limit} characters.", limit=MAX_ROW_LENGTH)
    )


def undecodable(number: int) -> BadRow:
    return BadRow(
        number, translated("it is not in the encoding of the rows before it. Save the file as UTF-8.")
    )


def is_empty(cells: Cells) -> bool:
    return not "".join(cells).strip()


def to_record(number: int, names: list[str], cells: Cells) -> Record | BadRow | None:
    """None for an empty row."""
    content = "".join(cells)
    if not content or content.isspace():
        return None
    if len(content) + len(cells) > MAX_ROW_LENGTH:
        return too_long(number)
    if len(cells) != len(names):
        reason = translated(
            "expected {expected} columns, found {found}.", expected=len(names), found=len(cells)
        )
        if len(cells) > len(names):
            reason += " " + translated("Put quotes around a text that holds the separator.")
        return BadRow(number, reason)
    if not is_decoded(content):
        return undecodable(number)
    if "\0" in content:
        cells = [cell.replace("\0", "") for cell in cells]
    return number, dict(zip(names, cells, strict=False))


def is_decoded(text: str) -> bool:
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeEncodeError:
        return False


def storable_name(name: str) -> str:
    """A file's name, or a command's argument, need not be valid Unicode."""
    return name.replace("\0", "").encode(errors="replace").decode().strip()
