"""Finds a lexicon's terms in texts, through disguises."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple
from unicodedata import combining

from lexicon.edits import Edit, Edited
from lexicon.index import Entry, WordIndex
from lexicon.normalise import cleaning_edits, fold
from lexicon.phrases import Match, Node, best_matches, term_words
from lexicon.reader import Reader, Word
from lexicon.spacing import MAY_BE_SPACED, spaced_words
from lexicon.terms import Hit, Mode, Term

# Bounds on what is remembered about the stretches of text between spaces.
_MOST_CHUNKS = 300_000
_LONGEST_CHUNK = 60
# A phrase this long also matches written as one word, as in a hashtag.
_SHORTEST_JOINED_PHRASE = 7


class Revealed(NamedTuple):
    """A text with its disguises removed, and its hits. The hits' offsets are in the original text."""

    text: str
    hits: list[Hit]
    edited: Edited | None = None

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of the revealed text lies in the original."""
        return self.edited.original_span(start, end) if self.edited else (start, end)


class Matcher:
    """One language's terms. Threads may share a matcher."""

    def __init__(self, terms: Iterable[Term], language: str) -> None:
        self.language = language
        self._entries: dict[tuple[str, Mode], Entry] = {}
        self._root = Node()
        # The longest word of each phrase. A text without one needs no search for phrases.
        self._anchors: set[Entry] = set()
        for term in terms:
            self._add(term)
        self._reader = Reader(WordIndex(self._entries.values(), language))
        self._words: dict[str, list[Word]] = {}
        # Chunks that hold neither a term nor an anchor. Most texts have no others.
        self._quiet: set[str] = set()

    def find(self, text: str) -> list[Hit]:
        """The hits, sorted and not overlapping."""
        return self.reveal(text).hits

    def reveal(self, text: str) -> Revealed:
        """Find the hits and spell disguised ones plainly; unstyle letters and drop invisible ones."""
        cleaned = Edited(text, edits) if (edits := cleaning_edits(text)) else None
        original, text = text, cleaned.text if cleaned else text
        matches = self._matches(text)
        if not matches:
            return Revealed(text, [], cleaned)
        hits = []
        for term, _, start, end in matches:
            if cleaned:
                start, end = cleaned.original_span(start, end)
                while end < len(original) and combining(original[end]):
                    end += 1
            hits.append(Hit(start, end, term.text, term.score, term.always_flag))
        respellings = [
            Edit(word.start, word.end, _in_case_of(text[word.start : word.end], reading.plain))
            for match in matches
            for word, reading in match.parts
            if reading.plain
        ]
        if not respellings:
            return Revealed(text, hits, cleaned)
        respelled = Edited(cleaned or text, respellings)
        return Revealed(respelled.text, hits, respelled)

    def _add(self, term: Term) -> None:
        words = term_words(term.text)
        if len(words) > 1:
            entries = [self._entry(word, "exact" if term.mode == "exact" else "forms") for word in words]
            self._root.add(entries, term)
            self._anchors.add(max(entries, key=lambda entry: len(entry.key)))
        if len(words) == 1 or len("".join(words)) >= _SHORTEST_JOINED_PHRASE:
            entry = self._entry("".join(words), term.mode)
            entry.score = max(entry.score or 0, term.score)
            self._root.add([entry], term)

    def _entry(self, word: str, mode: Mode) -> Entry:
        key = (fold(word), mode)
        if key not in self._entries:
            self._entries[key] = Entry(word, mode, self.language)
        return self._entries[key]

    def _matches(self, text: str) -> list[Match]:
        chunks = text.split()
        loud = [chunk for chunk in filterfalse(self._quiet.__contains__, chunks) if self._is_loud(chunk)]
        spaced = list(spaced_words(text, self._reader)) if MAY_BE_SPACED.search(text) else []
        if not loud and not spaced:
            return []
        words, position = [], 0
        for chunk in chunks:
            position = text.find(chunk, position)
            known = self._words.get(chunk)
            for start, end, readings in self._read(chunk) if known is None else known:
                words.append(Word(position + start, position + end, readings))
            position += len(chunk)
        if spaced:
            covered = {place for word in spaced for place in range(word.start, word.end)}
            words = sorted(spaced + [w for w in words if w.start not in covered], key=lambda w: w.start)
        matches = [match for at in range(len(words)) for match in self._root.matches(text, words, at)]
        return best_matches(matches, len(text))

    def _is_loud(self, chunk: str) -> bool:
        for word in self._read(chunk):
            for reading in word.readings:
                if reading.entry.score is not None or reading.entry in self._anchors:
                    return True
        if len(chunk) <= _LONGEST_CHUNK:
            self._quiet.add(chunk)
        return False

    def _read(self, chunk: str) -> list[Word]:
        words = self._words.get(chunk)
        if words is None:
            words = self._reader.words(chunk)
            if len(self._words) >= _MOST_CHUNKS:
                self._words.clear()
                self._quiet.clear()
            if len(chunk) <= _LONGEST_CHUNK:
                self._words[chunk] = words
        return words


def _in_case_of(written: str, plain: str) -> str:
    if written.isupper() and sum(map(str.isalpha, written)) > 1:
        return plain.upper()
    return plain.capitalize() if written[0].isupper() else plain
