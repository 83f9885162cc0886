"""Reads posts with a committee's average and standard deviation, as in SOLID."""

from collections.abc import Iterator
from pathlib import Path

from classifiers.hitachi.values import NoisyRow
from classifiers.values import Progress
from moderation.files.columns import Columns
from moderation.files.errors import BadRow, FileError, quoted, refuse
from moderation.files.numbers import parse_number
from moderation.files.post_columns import NAMES
from moderation.files.posts import PostFile, language_code
from moderation.files.table import Table

FIGURES = {
    "average": ["average", "avg", "avg_conf", "mean", "mittelwert"],
    "std": ["std", "std_conf", "stdev", "std_dev", "sd", "standard_deviation", "standardabweichung"],
}
NOISY_COLUMNS = Columns({field: NAMES[field].split() for field in ("text", "id", "language")} | FIGURES)
_ROWS_PER_REPORT = 100_000


def is_noisy(path: Path) -> bool:
    """Whether the file has both figures, or one of them and no labels."""
    table = PostFile(path).table
    found = [NOISY_COLUMNS.find(field, table.names) for field in FIGURES]
    return all(found) or (any(found) and "label" not in table.found)


def read_noisy(path: Path, language: str, progress: Progress) -> Iterator[NoisyRow]:
    """Streams every row, unless it names another language. The first bad row raises FileError."""
    table = Table(path, NOISY_COLUMNS)
    table.require(*FIGURES)
    for count, (number, fields, _) in enumerate(table.rows(), start=1):
        try:
            row = NoisyRow(fields["text"], _figure(fields, "average"), _figure(fields, "std"))
            if not row.text or row.text.isspace():
                raise FileError("the text is empty.")
        except FileError as error:
            refuse(BadRow(number, str(error)))
        if not fields.get("language") or language_code(fields["language"]) in (None, language):
            yield row
        if not count % _ROWS_PER_REPORT:
            progress(int(100 * table.done), 100, f"Reading {path.name}, in percent")


def _figure(fields: dict[str, str], name: str) -> float:
    try:
        number = parse_number(fields[name])
    except FileError as error:
        raise FileError(f"the {name} {error}") from error
    if not 0 <= number <= 1:
        raise FileError(f"the {name} {quoted(fields[name])} is not from 0 to 1.")
    return number
