"""Labelled posts to train or evaluate on, from a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from classifiers.values import Example
from moderation.files.errors import BadRow, FileError
from moderation.files.posts import PostFile
from moderation.posts.policy import current_policy

BATCH = 1000
ROWS_LISTED = 10
# Such a row has nothing to learn from, so skipping it loses nothing.
EMPTY_TEXT = "the text is empty."


class LabelledRow(NamedTuple):
    id: str
    text: str
    language: str | None
    offensive: bool
    category: str | None


class LabelledFile:
    """A file's labelled rows, as a stream. A bad row refuses the whole file, before any work is done on it.

    `labels` is a second file of ids and labels.
    """

    def __init__(self, path: Path, labels: Path | None = None) -> None:
        self.name = path.name.encode(errors="replace").decode()
        self._file = PostFile(
            path, {"time": None}, labels=labels, categories=tuple(current_policy().categories)
        )
        if self._file.table.names and not labels:
            self._file.table.require("label")
        listed: list[str] = []
        bad = self._labelled = self.unlabelled = 0
        for post in self._file:
            if isinstance(post, BadRow) and post.reason == EMPTY_TEXT:
                self.unlabelled += 1
            elif isinstance(post, BadRow):
                bad += 1
                listed += [str(post)] * (bad <= ROWS_LISTED)
            elif post.label:
                self._labelled += 1
            else:
                self.unlabelled += 1
        if bad:
            raise FileError("\n".join([f"{bad:,} of the rows of {path} cannot be used:", *listed]))
        if not self._labelled:
            raise FileError(f"There are no labelled posts in {path}.")

    def __len__(self) -> int:
        return self._labelled

    def __iter__(self) -> Iterator[LabelledRow]:
        for post in self._file.posts(lambda row: None):
            if post.label:
                yield LabelledRow(
                    post.id, post.text, post.language, post.label.offensive, post.label.category
                )

    def in_language(self, language: str) -> Iterator[LabelledRow]:
        """Every row, unless it names another language."""
        return (row for row in self if row.language in (None, language))


def file_examples(path: Path, language: str, labels: Path | None = None) -> list[Example]:
    rows = LabelledFile(path, labels).in_language(language)
    return [Example(row.text, row.offensive, row.category) for row in rows]


def with_languages(rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Rows that start with a language and a text. Where the language is still empty, it is detected."""
    from classifiers.language import detect_languages

    unknown = [text for language, text, *_ in rows if not language]
    detected = iter(detect_languages(unknown, current_policy().default_language))
    return ((language or next(detected), *rest) for language, *rest in rows)
