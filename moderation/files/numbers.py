"""Reads a score or a share from a cell."""

import math

from lexicon.messages import translated
from moderation.files.errors import FileError, quoted


def parse_number(cell: str) -> float:
    """Takes a decimal point, a decimal comma or a percentage. Not for numbers with thousands marks."""
    text = cell.strip().replace(",", ".").replace("\u2212", "-")
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise FileError(translated("{value} is not a number.", value=quoted(cell)))
    return number
