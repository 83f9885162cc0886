"""Puts words together into terms: phrases, exceptions, and the choice between overlapping matches."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lexicon.edits import Edited
from lexicon.index import Entry, Reading
from lexicon.normalise import cleaning_edits, fold
from lexicon.reader import SIGNS, SYMBOL, Word
from lexicon.terms import Term

_TERM_WORD = re.compile(rf"(?:[^\W_]|[{SIGNS}])+(?:\.(?:[^\W_]|[{SIGNS}])+)*|{SYMBOL}")
_GAP_SIGNS = "-_'’"


class Match(NamedTuple):
    term: Term
    # Each word with the one reading that matched.
    parts: tuple[tuple[Word, Reading], ...]
    start: int
    end: int


def term_words(text: str) -> list[str]:
    """The lower-case words of a term. A term without any can never match."""
    cleaned = Edited(text, cleaning_edits(text)).text.lower()
    words = (word.rstrip("!?").lstrip("#") for word in _TERM_WORD.findall(cleaned))
    return [word for word in words if word]


def term_key(text: str) -> str:
    """Equal for spellings of one term, such as `Blöd` and `bloed`."""
    return " ".join(map(fold, term_words(text)))


class Node:
    """A place in the tree of all terms, reached by a sequence of words."""

    __slots__ = ("following", "terms")

    def __init__(self) -> None:
        self.following: dict[Entry, Node] = {}
        self.terms: list[Term] = []

    def add(self, entries: list[Entry], term: Term) -> None:
        node = self
        for entry in entries:
            node = node.following.get(entry) or node.following.setdefault(entry, Node())
        node.terms.append(term)

    def matches(
        self, text: str, words: list[Word], position: int, before: tuple[tuple[Word, Reading], ...] = ()
    ) -> Iterator[Match]:
        """The terms that go on from here with the word at `position`."""
        word = words[position]
        for reading in word.readings:
            node = self.following.get(reading.entry)
            if node is None or (before and reading.distance == 2):
                continue
            parts = (*before, (word, reading))
            start = parts[0][0].start
            for term in node.terms:
                if before and not _is_unbroken(text, parts, term):
                    continue
                if not (term.exceptions and _is_excepted(text, start, word.end, term)):
                    yield Match(term, parts, start, word.end)
            if node.following and position + 1 < len(words) and reading.distance < 2:
                yield from node.matches(text, words, position + 1, parts)


def _is_unbroken(text: str, parts: tuple[tuple[Word, Reading], ...], term: Term) -> bool:
    for index in range(1, len(parts)):
        gap = text[parts[index - 1][0].end : parts[index][0].start]
        signs = "".join(gap.split())
        if gap != "." and any(s.isalnum() or (s not in _GAP_SIGNS and s not in term.text) for s in signs):
            return False
    return True


def _flat(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", fold(text))


def _is_excepted(text: str, start: int, end: int, term: Term) -> bool:
    """Whether one of the term's exceptions occurs in or across the match."""
    for exception in term.exceptions:
        wanted = _flat(exception.strip())
        reach = 2 * len(wanted)
        before, inside = _flat(text[max(start - reach, 0) : start]), _flat(text[start:end])
        window = before + inside + _flat(text[end : end + reach])
        if wanted and -1 < window.find(wanted, max(len(before) - len(wanted) + 1, 0)) < len(before + inside):
            return True
    return False


def _rank(match: Match) -> tuple[int, bool, int, float, int, str]:
    term = match.term
    distance = max(reading.distance for _, reading in match.parts)
    return match.start - match.end, not term.always_flag, distance, -term.score, -len(term.text), term.text


def best_matches(matches: list[Match], length: int) -> list[Match]:
    """Of overlapping matches keep the longest, then the closest. It inherits any "always flag"."""
    if len(matches) < 2:
        return matches
    owners: list[int | None] = [None] * length
    kept: list[Match] = []
    for match in sorted(matches, key=_rank):
        rival = next((owner for owner in owners[match.start : match.end] if owner is not None), None)
        if rival is None:
            owners[match.start : match.end] = [len(kept)] * (match.end - match.start)
            kept.append(match)
        elif match.term.always_flag:
            kept[rival] = kept[rival]._replace(term=replace(kept[rival].term, always_flag=True))
    return sorted(kept, key=lambda match: match.start)
