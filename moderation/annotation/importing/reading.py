"""Reads a file of votes: one vote in each row, or as in MD-Agreement a list of them for each post."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexicon.messages import translated
from moderation.annotation.answers import Answer
from moderation.files.columns import Columns, folded
from moderation.files.errors import BadRow, FileError
from moderation.files.labels import Label, parse_category, parse_label, parse_target
from moderation.files.limits import MAX_NAME_LENGTH, MAX_POST_LENGTH
from moderation.files.post_columns import NAMES as POST_NAMES
from moderation.files.table import Row, Table

NAMES = {
    "annotator": "annotator annotators annotator_id worker worker_id rater rater_id coder voter",
    "label": "annotations annotation vote votes label labels answer rating",
    "post": "post_id item_id task_id instance_id tweet_id comment_id case_id id key nr item task post",
    "text": POST_NAMES["text"],
    "category": POST_NAMES["category"],
    "target": POST_NAMES["target"],
    "post_label": "hard_label gold_label",
}
COLUMNS = Columns({field: names.split() for field, names in NAMES.items()})
CANNOT_TELL = {"cannottell", "canttell", "unsure", "unclear", "unklar"}


class FileVotes(NamedTuple):
    row: int
    # Either may be empty.
    post: str
    text: str
    post_label: Label | None
    answers: list[tuple[str, Answer]]


class VoteFile:
    def __init__(self, path: Path, categories: Sequence[str]) -> None:
        self.table = Table(path, COLUMNS)
        self._categories = tuple(categories)
        if self.table.names:
            self.table.require("annotator", "label", "text" if "text" in self.table.found else "post")
        self._has_lists = folded(self.table.found.get("annotator", "")) == "annotators"

    def __iter__(self) -> Iterator[FileVotes | BadRow]:
        for row in self.table:
            try:
                yield row if isinstance(row, BadRow) else self._votes(row)
            except FileError as error:
                yield BadRow(row.number, str(error))

    def _votes(self, row: Row) -> FileVotes:
        fields = row.fields
        post, text = fields.get("post", ""), fields.get("text", "")
        if not (post.strip() or text.strip()):
            raise FileError(translated("it names no post."))
        if max(len(post), len(text)) > MAX_POST_LENGTH:
            raise FileError(
                translated("the text is longer than the limit of {limit} characters.", limit=MAX_POST_LENGTH)
            )
        names, labels = self._values(fields["annotator"]), self._values(fields["label"])
        if len(names) != len(labels):
            raise FileError(
                translated(
                    "it has {annotators} annotators, but {labels} labels.",
                    annotators=len(names),
                    labels=len(labels),
                )
            )
        if not all(0 < len(name) <= MAX_NAME_LENGTH for name in names):
            raise FileError(
                translated("an annotator's name needs 1 to {limit} characters.", limit=MAX_NAME_LENGTH)
            )
        answers = [(name, self._answer(label, fields)) for name, label in zip(names, labels, strict=True)]
        post_label = parse_label(fields.get("post_label", ""), self._categories)
        return FileVotes(row.number, post, text if text.strip() else "", post_label, answers)

    def _values(self, cell: str) -> list[str]:
        """A list is written `a,b`, or arrives from JSON as `["a","b"]`."""
        if not self._has_lists:
            return [cell.strip()]
        return [value.strip(" \"'") for value in cell.strip().strip("[]").split(",")]

    def _answer(self, cell: str, fields: dict[str, str]) -> Answer:
        if cell == "?" or folded(cell) in CANNOT_TELL:
            return Answer(None)
        label = parse_label(cell, self._categories)
        if label is None:
            raise FileError(translated("the label is empty. Write ? for “cannot tell”."))
        if not label.offensive:
            return Answer(False)
        category = parse_category(fields.get("category", ""), self._categories) or label.category
        return Answer(True, category or "", parse_target(fields.get("target", "")) or "")
