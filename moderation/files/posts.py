"""Reads a file of posts as plain records."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from classifiers.values import CATEGORIES
from lexicon.messages import translated
from moderation.files.dates import AmbiguousDates, TimeReader
from moderation.files.errors import BadRow, FileError, OnBad, only_good, refuse
from moderation.files.labels import Label, is_blank, parse_category, parse_label, parse_target
from moderation.files.limits import MAX_LINK_LENGTH, MAX_NAME_LENGTH, MAX_POST_LENGTH
from moderation.files.post_columns import LABEL_COLUMNS, POST_COLUMNS
from moderation.files.table import ColumnMapping, Row, Table
from moderation.files.writers import without_formula_guard

# A mapping for callers that want only ids, texts and languages, whatever the other columns hold.
IGNORE_LABELS_AND_TIMES: ColumnMapping = {"label": None, "time": None}

# Flagdesk's own export has these columns, and is known by them.
EXPORT_COLUMNS = ("source", "score", "outcome", "label_origin")
EXTRA_PREFIX = "extra."
# Davidson et al. number their classes hate speech, offensive language and neither from 0.
DAVIDSON_COLUMNS = {"hate_speech", "offensive_language", "neither", "class"}
DAVIDSON_LABELS = {"0": "abuse", "1": "OFF", "2": "NOT"}
LANGUAGE_CODE = re.compile(r"([a-z]{2})([-_][a-z0-9]{2,4})*")
LANGUAGE_NAMES = {
    **dict.fromkeys(("english", "englisch", "eng"), "en"),
    **dict.fromkeys(("german", "deutsch", "deu", "ger"), "de"),
}


class FilePost(NamedTuple):
    row: int
    id: str
    text: str
    label: Label | None = None
    language: str | None = None
    author: str | None = None
    time: datetime | None = None
    thread: str | None = None
    parent: str | None = None
    link: str | None = None
    extra: Mapping[str, object] = {}
    # Only Flagdesk's own export says which source each post came from.
    source: str | None = None


class PostFile:
    """A file of posts. `table` gives its columns, preview and progress.

    `labels` is a second file of ids and labels, as OLID's test set has.
    """

    def __init__(
        self,
        path: Path | str,
        mapping: ColumnMapping | None = None,
        *,
        labels: Path | str | None = None,
        day_first: bool | None = None,
        categories: Sequence[str] = CATEGORIES,
    ) -> None:
        self.table = Table(path, POST_COLUMNS, mapping)
        self.is_export = set(EXPORT_COLUMNS) <= set(self.table.names)
        self._guarded = self.is_export and self.table.is_delimited
        self._categories = tuple(categories)
        self._is_davidson = (
            set(self.table.names) >= DAVIDSON_COLUMNS and self.table.found.get("label") == "class"
        )
        self._labels_by_id = _labels_by_id(labels) if labels else {}
        self._times = TimeReader(
            lambda: (row.fields.get("time", "") for row in self.table.rows(lambda _: None)), day_first
        )

    def __iter__(self) -> Iterator[FilePost | BadRow]:
        occurrences: dict[bytes, int] = {}
        for row in self.table:
            try:
                yield row if isinstance(row, BadRow) else self._post(row, occurrences)
            except AmbiguousDates:
                raise
            except FileError as error:
                yield BadRow(row.number, str(error))

    def posts(self, on_bad: OnBad = refuse) -> Iterator[FilePost]:
        """The good rows as posts. A bad one goes to `on_bad`, which by default raises FileError."""
        return only_good(self, on_bad)

    def _post(self, row: Row, occurrences: dict[bytes, int]) -> FilePost:
        _, fields, extra = row
        source = None
        if self._guarded:
            fields, extra = (
                {k: without_formula_guard(v) for k, v in cells.items()} for cells in (fields, extra)
            )
        if self.is_export:
            # Detection knows languages that have no two-letter code, and will find them again.
            fields["language"] = language_code(fields.get("language", "")) or ""
            source = _name(extra, "source")
            if extra.get("label_origin") == "suggested":
                fields |= {"label": "", "category": "", "target": ""}
            extra = {k.removeprefix(EXTRA_PREFIX): v for k, v in extra.items() if k.startswith(EXTRA_PREFIX)}
        text = fields.get("text", "")
        if not text or text.isspace():
            raise FileError(translated("the text is empty."))
        if len(text) > MAX_POST_LENGTH:
            raise FileError(
                translated(
                    "the text has {length} characters, and the limit is {limit}.",
                    length=len(text),
                    limit=MAX_POST_LENGTH,
                )
            )
        post_id = _name(fields, "id") or id_from_text(text, occurrences)
        label = self._label(self._labels_by_id.get(post_id) or fields.get("label", ""), fields, extra)
        language = language_code(fields["language"]) if fields.get("language") else None
        link = _link(fields["link"]) if fields.get("link") else None
        time = fields.get("time")
        # What cannot serve as the field that its column is named after is kept as an extra field.
        understood = (("language", language), ("link", link))
        for field, value in (
            *understood,
            ("category", label and label.category),
            ("target", label and label.target),
        ):
            if not value and (cell := fields.get(field)) and not is_blank(cell) and not _repeats(cell, label):
                extra[self.table.found[field]] = cell
        return FilePost(
            row.number,
            post_id,
            text,
            label,
            language,
            _name(fields, "author"),
            self._times.read(time) if time and not is_blank(time) else None,
            _name(fields, "thread"),
            _name(fields, "parent"),
            link,
            {name: value for name, value in extra.items() if value},
            source,
        )

    def _label(self, cell: str, fields: dict[str, str], extra: dict[str, str]) -> Label | None:
        label = parse_label(DAVIDSON_LABELS.get(cell, cell) if self._is_davidson else cell, self._categories)
        if label is None or not label.offensive:
            return label
        category = parse_category(fields.get("category", ""), self._categories) or label.category
        # OLID says "untargeted" in one column, and names the target in the next.
        target = parse_target(fields.get("target", "")) or parse_target(extra.get("subtask_b", ""))
        return Label(True, category, target)


def read_posts(
    path: Path | str, mapping: ColumnMapping | None = None, on_bad: OnBad = refuse
) -> Iterator[FilePost]:
    return PostFile(path, mapping).posts(on_bad)


def id_from_text(text: str, occurrences: dict[bytes, int]) -> str:
    digest = blake2b(text.encode(), digest_size=8).digest()
    occurrences[digest] = occurrence = occurrences.get(digest, 0) + 1
    return f"{digest.hex()}-{occurrence}"


def _name(fields: dict[str, str], field: str) -> str | None:
    if not (value := fields.get(field)):
        return None
    if len(value) > MAX_NAME_LENGTH:
        raise FileError(
            translated(
                "the {field} has {length} characters, and the limit is {limit}.",
                field=field,
                length=len(value),
                limit=MAX_NAME_LENGTH,
            )
        )
    return value.strip() or None


def language_code(cell: str) -> str | None:
    name = cell.strip().lower()
    code = LANGUAGE_CODE.fullmatch(name)
    return code[1] if code and not is_blank(name) else LANGUAGE_NAMES.get(name)


def _link(cell: str) -> str | None:
    link = cell.strip()
    return link if link.lower().startswith(("http://", "https://")) and len(link) <= MAX_LINK_LENGTH else None


def _repeats(cell: str, label: Label | None) -> bool:
    """GermEval's category column says OTHER again where its label column does."""
    return label is not None and not label.offensive and cell.strip().lower() == "other"


def _labels_by_id(path: Path | str) -> dict[str, str]:
    table = Table(path, LABEL_COLUMNS)
    table.require("id")
    return {row.fields["id"].strip(): row.fields["label"] for row in table.rows()}
