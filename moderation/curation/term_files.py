"""Reads word lists and tables of terms, and writes the lexicon as one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lexicon.caution import is_everyday_word, is_identity_word, starter_score
from lexicon.messages import translated
from lexicon.phrases import term_key
from lexicon.terms import Term
from moderation.accounts.refusals import Refusal
from moderation.curation.current import current_terms, terms_by_key
from moderation.curation.models import Mode
from moderation.curation.values import clean_exceptions, clean_text, to_json
from moderation.files.columns import Columns
from moderation.files.errors import BadRow, FileError, OnBad, quoted, refuse
from moderation.files.numbers import parse_number
from moderation.files.table import Table
from moderation.files.writers import csv_chunks, without_formula_guard

MOST_ROWS = 100_000
# Enough to highlight a word, but not to fill the queue with a list that nobody has scored.
UNSCORED = 0.5
_ANSWERS = dict.fromkeys(["true", "yes", "1", "x", "ja", "wahr"], True) | dict.fromkeys(
    ["false", "no", "0", "nein", "falsch"], False
)


def _word_and_score(rows: Sequence[Sequence[str]]) -> list[str] | None:
    is_scored = len(rows[0]) == 2 and re.fullmatch(r"\s*[\d.,]+%?\s*", rows[0][1])
    return ["term", "score"] if is_scored else None


COLUMNS = Columns(
    {
        "term": ["term", "terms", "word", "words", "lemma", "phrase", "begriff", "wort", "text"],
        "score": ["score", "weight", "wert"],
        "mode": ["mode"],
        "exceptions": ["exceptions"],
        "always_flag": ["always_flag"],
    },
    _word_and_score,
)


def read_term_fields(path: Path, on_bad: OnBad = refuse) -> Iterator[dict[str, Any]]:
    """Each row as arguments of `Term`, without those that the file leaves open."""
    table = Table(path, COLUMNS)
    for count, row in enumerate(table.rows(on_bad)):
        if count == MOST_ROWS:
            raise FileError(translated("The file has more than {limit} terms. Split it.", limit=MOST_ROWS))
        cells = {name: without_formula_guard(cell).strip() for name, cell in row.fields.items()}
        if not cells["term"].startswith("# "):
            try:
                yield _fields(cells)
            except (FileError, Refusal) as error:
                on_bad(BadRow(row.number, str(error)))


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"text": clean_text(cells["term"])}
    if wildcard := re.fullmatch(r"\*(\w{3,})\*?|(\w{4,})\*", fields["text"]):
        fields = {"text": wildcard[1] or wildcard[2], "mode": "substring"}
    if score := cells.get("score"):
        fields["score"] = parse_number(score)
        if not 0 <= fields["score"] <= 1:
            raise FileError(translated("the score {value} is not between 0 and 1.", value=quoted(score)))
    if mode := cells.get("mode", "").lower():
        if mode not in Mode.values:
            raise FileError(
                translated(
                    "the mode {value} is not one of {modes}.",
                    value=quoted(mode),
                    modes=", ".join(Mode.values),
                )
            )
        fields["mode"] = mode
    if answer := cells.get("always_flag", "").lower():
        if answer not in _ANSWERS:
            raise FileError(translated("always_flag is {value}, not true or false.", value=quoted(answer)))
        fields["always_flag"] = _ANSWERS[answer]
    if "exceptions" in cells:
        fields["exceptions"] = clean_exceptions(cells["exceptions"].split(";"))
    return fields


@dataclass
class TermImport:
    edits: dict[str, Term] = field(default_factory=dict)
    # New words that need a separate yes, each with the reason: "identity" or "everyday".
    held_back: dict[str, tuple[Term, str]] = field(default_factory=dict)
    problems: list[BadRow] = field(default_factory=list)


def plan_import(path: Path, language: str, score: float = UNSCORED) -> TermImport:
    """A listed term keeps what the file leaves open. A new one without a score gets `score`."""
    plan, current = TermImport(), terms_by_key(language)
    for fields in read_term_fields(path, plan.problems.append):
        text = fields["text"]
        key = term_key(text)
        if known := plan.edits.get(key) or current.get(key):
            plan.edits[key] = replace(replace(known, **fields), text=known.text)
            continue
        # The closest term scores a hit, so a listed form such as "bitches" must not weaken its word.
        term = replace(Term(text, max(score, starter_score(text, language))), **fields)
        if reason := caution(text, language, fields.get("score")):
            plan.held_back[key] = (term, reason)
        else:
            plan.edits[key] = term
    return plan


def caution(text: str, language: str, score: float | None) -> str:
    if is_identity_word(text, language):
        return "identity"
    return "everyday" if is_everyday_word(text, language, score) else ""


def export_terms(language: str) -> Iterator[bytes]:
    records = [
        {**(to_json(term) or {}), "term": term.text, "exceptions": "; ".join(term.exceptions)}
        for term in current_terms(language)
    ]
    return csv_chunks(list(COLUMNS.names), records)
