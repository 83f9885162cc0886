"""The ways in which files spell labels, categories and targets."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from classifiers.values import CATEGORIES
from lexicon.messages import translated
from moderation.files.columns import folded
from moderation.files.errors import FileError, quoted

OFFENSIVE = {
    *("off", "offense", "offence", "offensive", "offensivelanguage", "toxic", "abusive", "hof"),
    *("hate", "hateful", "hatespeech", "true", "yes", "y"),
    *("ja", "j", "wahr", "beleidigend", "anstössig", "toxisch"),
}
NOT_OFFENSIVE = {
    *("not", "other", "clean", "ok", "neither", "normal", "neutral", "harmless", "inoffensive"),
    *("false", "no", "n", "nein", "falsch", "harmlos"),
    *(prefix + word for prefix in ("not", "non", "no", "nicht") for word in OFFENSIVE if len(word) > 2),
}
NUMBERS = {"1": True, "1.0": True, "1,0": True, "0": False, "0.0": False, "0,0": False}
NO_VALUE = {"", "null", "na", "n/a", "#n/a", "nan", "none", "-", "?"}
CATEGORY_WORDS = {"beleidigung": "insult", "drohung": "threat", "bedrohung": "threat"}
TARGETS = {
    **dict.fromkeys(("unt", "untargeted"), "untargeted"),
    **dict.fromkeys(("ind", "individual"), "individual"),
    **dict.fromkeys(("grp", "group"), "group"),
    **dict.fromkeys(("oth", "other"), "other"),
}
# How Flagdesk itself writes a label.
LABELS = {True: "OFF", False: "NOT", None: None}


class Label(NamedTuple):
    offensive: bool
    category: str | None = None
    target: str | None = None


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in NO_VALUE


@lru_cache(maxsize=1024)
def parse_label(cell: str, categories: tuple[str, ...] = CATEGORIES) -> Label | None:
    """None for an unlabelled row. A category's name counts as offensive, with that category."""
    if is_blank(cell):
        return None
    if (offensive := NUMBERS.get(cell.strip())) is not None:
        return Label(offensive)
    if category := parse_category(cell, categories):
        return Label(True, category)
    if folded(cell) in OFFENSIVE or folded(cell) in NOT_OFFENSIVE:
        return Label(folded(cell) in OFFENSIVE)
    raise FileError(
        translated(
            "the label {value} is unknown. Use OFF or NOT, OFFENSE or OTHER, 1 or 0, true or false, "
            "yes or no, or a category ({categories}).",
            value=quoted(cell),
            categories=", ".join(categories),
        )
    )


def is_label(cell: str) -> bool:
    try:
        return parse_label(cell) is not None
    except FileError:
        return False


def parse_category(cell: str, categories: Collection[str]) -> str | None:
    if not cell:
        return None
    word = CATEGORY_WORDS.get(folded(cell), folded(cell))
    return next((category for category in categories if folded(category) == word), None)


def parse_target(cell: str) -> str | None:
    return TARGETS.get(folded(cell))
