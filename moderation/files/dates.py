"""Reads times as people and programs spell them. A time without a zone is UTC."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from dateutil import parser

from lexicon.messages import translated
from moderation.files.errors import FileError, quoted

NUMBER = re.compile(r"\d+([.,]\d+)?")
DAY_OR_MONTH_FIRST = re.compile(r"\s*(?:[^\W\d]+[.,]*\s+)?(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")
DOTTED = re.compile(r"\b\d\d?\. ?\d\d?\. ?\d{2,4}\b")
# dateutil follows POSIX, where GMT+1 lies west of Greenwich; people mean the east.
ZONE_BEFORE_OFFSET = re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)")
ZONE_HOURS = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
GERMAN_MONTHS = (
    "Januar Jänner|Februar|März Mär Mrz|April|Mai|Juni|Juli|August|September|"
    "Oktober Okt|November|Dezember Dez"
)
GERMAN_DAYS = "Montag Mo|Dienstag Di|Mittwoch Mi|Donnerstag Do|Freitag Fr|Samstag Sa|Sonntag So"
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# Parsing with each as the default shows whether a value left out its day, month or year.
PROBES = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


class AmbiguousDates(FileError):
    """Concerns the whole file, where any other bad time concerns its row."""


class _EnglishAndGerman(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "um", "Uhr"]
    MONTHS = [
        (*english, *german.split())
        for english, german in zip(parser.parserinfo.MONTHS, GERMAN_MONTHS.split("|"), strict=True)
    ]
    WEEKDAYS = [
        (*english, *german.split())
        for english, german in zip(parser.parserinfo.WEEKDAYS, GERMAN_DAYS.split("|"), strict=True)
    ]


class TimeReader:
    """Reads one column. For a date like 01/02/2024, the column's other values tell the order."""

    def __init__(self, column: Callable[[], Iterable[str]], day_first: bool | None = None) -> None:
        self._column, self._day_first = column, day_first
        self._parser = parser.parser(_EnglishAndGerman())

    def read(self, cell: str) -> datetime:
        try:
            time = self._parse(cell.strip())
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        except AmbiguousDates:
            raise
        except (ValueError, ArithmeticError, OSError):
            raise FileError(
                translated(
                    "the time {value} is not a date. Write it like 2024-12-31 18:30.", value=quoted(cell)
                )
            ) from None

    def _parse(self, text: str) -> datetime:
        if len(text) > 100:
            raise ValueError(text)
        if NUMBER.fullmatch(text) and not (len(text) in (8, 14) and text.isdigit()):
            return _from_number(float(text.replace(",", ".")))
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            text = ZONE_BEFORE_OFFSET.sub("", text)
        day_first = bool(DOTTED.search(text)) or self._is_day_first(text)
        one, other = (self._parser.parse(text, probe, dayfirst=day_first, tzinfos=_zone) for probe in PROBES)
        if one != other:
            raise ValueError(text)
        return one

    def _is_day_first(self, text: str) -> bool:
        match = DAY_OR_MONTH_FIRST.match(text)
        if not match or int(match[1]) == int(match[2]):
            return False
        if (order := _evident_order(text)) is not None:
            return order
        if self._day_first is None:
            orders = set(map(_evident_order, self._column())) - {None}
            if len(orders) != 1:
                raise AmbiguousDates(
                    translated(
                        "The date {value} can be read day first or month first. "
                        "Choose the date order, or write "
                        "dates like 2024-12-31.",
                        value=quoted(text),
                    )
                )
            self._day_first = bool(orders.pop())
        return self._day_first


def _evident_order(text: str) -> bool | None:
    match = DAY_OR_MONTH_FIRST.match(text)
    if match and max(int(match[1]), int(match[2])) > 12:
        return int(match[1]) > 12
    return None


def _zone(name: str | None, offset: int | None) -> int:
    if offset is None and name and name not in ZONE_HOURS:
        raise ValueError(name)
    return ZONE_HOURS.get(name or "", 0) * 3600 if offset is None else offset


def _from_number(number: float) -> datetime:
    """A spreadsheet's day count, or Unix time in seconds, milliseconds, microseconds or nanoseconds."""
    if 20_000 < number < 80_000:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 < number / per_second < 5e9:
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError(number)
