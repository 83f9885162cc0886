"""Puts words together into terms: phrases, exceptions, and the choice between overlapping matches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lexicon.edits import Edited
from lexicon.index import Entry, Reading
from lexicon.normalise import cleaning_edits, fold
from lexicon.reader import SIGNS, SYMBOL, Word
from lexicon.terms import Term

_TERM_WORD = re.compile(rf"(?:[^\W_]|[{SIGNS}])+(?:\.(?:[^\W_]|[{SIGNS}])+)*|{SYMBOL}")
_GAP_SIGNS = "-_'’"
_GAPS = re.compile(r"[\s_-]+")

# Each word with the one reading that matched.
Parts = tuple[tuple[Word, Reading], ...]


class Match(NamedTuple):
    term: Term
    parts: Parts
    start: int
    end: int


@dataclass(slots=True)
class Anchor:
    """Stands for the rarest word of some phrases, so that their frequent words need no attention."""

    # How many words the phrases have on each side of it.
    before: int = 0
    after: int = 0
    # The words that stand next to it: for each phrase the one before, or else the one after.
    previous: set[Entry] = field(default_factory=set)
    following: set[Entry] = field(default_factory=set)

    def add(self, phrase: list[Entry], place: int) -> None:
        self.before, self.after = max(self.before, place), max(self.after, len(phrase) - place - 1)
        if place:
            self.previous.add(phrase[place - 1])
        else:
            self.following.add(phrase[1])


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

    def collect(
        self, found: list[Match], text: str, words: Sequence[Word], position: int, before: Parts = ()
    ) -> None:
        """Add to `found` the terms that go on from here with the word at `position`."""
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
                    found.append(Match(term, parts, start, word.end))
            if node.following and position + 1 < len(words) and reading.distance < 2:
                node.collect(found, text, words, position + 1, parts)


def _is_unbroken(text: str, parts: Parts, term: Term) -> bool:
    for index in range(1, len(parts)):
        gap = text[parts[index - 1][0].end : parts[index][0].start]
        signs = "".join(gap.split())
        if gap != "." and any(s.isalnum() or (s not in _GAP_SIGNS and s not in term.text) for s in signs):
            return False
    return True


def _flat(text: str) -> str:
    return _GAPS.sub(" ", fold(text))


@lru_cache(maxsize=1000)
def _flat_exceptions(exceptions: tuple[str, ...]) -> list[str]:
    return [flat for exception in exceptions if (flat := _flat(exception.strip()))]


def _is_excepted(text: str, start: int, end: int, term: Term) -> bool:
    """Whether one of the term's exceptions occurs in or across the match."""
    exceptions = _flat_exceptions(term.exceptions)
    reach = 2 * max(map(len, exceptions), default=0)
    before, inside = _flat(text[max(start - reach, 0) : start]), _flat(text[start:end])
    window = before + inside + _flat(text[end : end + reach])
    return any(
        -1 < window.find(wanted, max(len(before) - len(wanted) + 1, 0)) < len(before) + len(inside)
        for wanted in exceptions
    )


def _rank(match: Match) -> tuple[int, bool, int, float, int, str]:
    term = match.term
    distance = max(reading.distance for _, reading in match.parts)
    return match.start - match.end, not term.always_flag, distance, -term.score, -len(term.text), term.text


def best_matches(matches: list[Match], length: int) -> list[Match]:
    """Of overlapping matches keep the longest, then the closest. It inherits any "always flag"."""
    if all(first.end <= second.start for first, second in pairwise(matches)):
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
