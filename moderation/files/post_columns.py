"""The names that the columns of a file of posts go by, and what to do when it has no header."""

from collections.abc import Callable, Sequence

from classifiers.values import CATEGORIES
from moderation.files.columns import Cells, Columns
from moderation.files.labels import is_blank, is_label, parse_category

NAMES = {
    "text": "text tweet comment full_text tweet_text comment_text post_text body content message post "
    "test_case sentence kommentar beitrag nachricht inhalt value",
    "id": "id id_str post_id tweet_id comment_id message_id status_id case_id gahd_id key nr",
    "label": "label subtask_a sub1_toxic hard_label label_gold gold_label offensive is_offensive toxic "
    "is_toxic labels class klasse",
    "category": "category fine_label kategorie",
    "target": "target subtask_c ziel",
    "language": "language lang sprache",
    "author": "author user username screen_name user.screen_name user.name author.username author.name "
    "author_id user_id autor verfasser nutzer benutzer",
    "time": "time created_at timestamp datetime posted_at published_at created_utc created date datum zeit",
    "thread": "thread thread_id conversation_id conversation",
    "parent": "parent parent_id in_reply_to_status_id in_reply_to reply_to",
    "link": "link url permalink",
}
OLID_CODES = {"TIN", "UNT", "IND", "GRP", "OTH"}


def _name_by_content(rows: Sequence[Cells]) -> list[str] | None:
    """Name the columns if the first row is data, as in GermEval: a label or a number shows that it is."""
    columns = list(zip(*rows, strict=True))
    names = [""] * len(columns)
    if any(column[0].lower() in NAMES["label"].split() and column[0] not in column[1:] for column in columns):
        return None

    def claim(field: str, fits: Callable[[Sequence[str]], bool]) -> None:
        for position, column in enumerate(columns):
            if not names[position] and fits(column):
                names[position] = field
                return

    claim("label", lambda column: _mostly(column, is_label) and not _counts_up(column))
    claim("id", lambda column: _mostly(column, str.isdigit) and len(set(column)) > 0.9 * len(column))
    if not any(names):
        return None
    claim("category", lambda column: _mostly(column, is_label) and any(map(_is_category, column)))
    prose = [i for i, column in enumerate(columns) if not names[i] and not _mostly(column, _is_code)]
    if prose:
        names[max(prose, key=lambda position: sum(cell.count(" ") + 1 for cell in columns[position]))] = (
            "text"
        )
    if "id" not in names:
        claim("id", lambda column: _mostly(column, _is_serial) and len(set(column)) == len(column))
    return names


def _mostly(column: Sequence[str], test: Callable[[str], bool]) -> bool:
    filled = [cell.strip() for cell in column if not is_blank(cell)]
    return test(column[0].strip()) and sum(map(test, filled)) >= 0.75 * len(filled)


def _counts_up(column: Sequence[str]) -> bool:
    return any(cell.isdigit() and len(set(column)) == len(column) and cell > "1" for cell in column)


def _is_category(cell: str) -> bool:
    return parse_category(cell, CATEGORIES) is not None


def _is_code(cell: str) -> bool:
    return is_label(cell) or cell in OLID_CODES or _is_serial(cell)


def _is_serial(cell: str) -> bool:
    return " " not in cell and any(map(str.isdigit, cell))


POST_COLUMNS = Columns({field: names.split() for field, names in NAMES.items()}, _name_by_content)
LABEL_COLUMNS = Columns({field: NAMES[field].split() for field in ("label", "id")}, _name_by_content)
