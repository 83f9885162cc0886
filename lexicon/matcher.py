"""Finds a lexicon's terms in texts, through disguises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import combining

from lexicon.chunks import Chunks, Found
from lexicon.edits import Edit, Edited
from lexicon.index import Entry, WordIndex
from lexicon.normalise import cleaning_edits, fold
from lexicon.phrases import Anchor, Match, Node, best_matches, term_words
from lexicon.reader import Reader
from lexicon.spacing import MAY_BE_SPACED, spaced_words
from lexicon.terms import Hit, Mode, Term
from lexicon.vocabulary import vocabulary

# A phrase this long also matches written as one word, as in a hashtag.
_SHORTEST_JOINED_PHRASE = 7
_BATCH = 1000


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
        self._anchors: dict[Entry, Anchor] = {}
        for term in terms:
            self._add(term)
        self._reader = Reader(WordIndex(self._entries.values(), language))
        self._chunks = Chunks(self._reader, self._entries.values(), self._anchors)

    def find(self, text: str) -> list[Hit]:
        """The hits, sorted and not overlapping."""
        return self.reveal(text).hits

    def reveal(self, text: str) -> Revealed:
        """Find the hits and spell disguised ones plainly; unstyle letters and drop invisible ones."""
        return self.reveal_all([text])[0]

    def find_all(self, texts: Sequence[str]) -> list[list[Hit]]:
        """`find` for each text, but quicker."""
        return [revealed.hits for revealed in self.reveal_all(texts)]

    def reveal_all(self, texts: Sequence[str]) -> list[Revealed]:
        """`reveal` for each text, but quicker."""
        revealed: list[Revealed] = []
        for first in range(0, len(texts), _BATCH):
            batch = texts[first : first + _BATCH]
            cleaned = [Edited(text, edits) if (edits := cleaning_edits(text)) else None for text in batch]
            plain = [edited.text if edited else text for text, edited in zip(batch, cleaned, strict=True)]
            revealed += map(self._reveal, batch, cleaned, self._chunks.find(plain))
        return revealed

    def _reveal(self, original: str, cleaned: Edited | None, found: Found) -> Revealed:
        text = cleaned.text if cleaned else original
        matches = self._matches(text, found)
        if not matches:
            return Revealed(text, [], cleaned)
        hits, respellings = [], []
        for term, parts, start, end in matches:
            if cleaned:
                start, end = cleaned.original_span(start, end)
                while end < len(original) and combining(original[end]):
                    end += 1
            hits.append(Hit(start, end, term.text, term.score, term.always_flag))
            for (first, last, _), reading in parts:
                if reading.plain:
                    respellings.append(Edit(first, last, _in_case_of(text[first:last], reading.plain)))
        if not respellings:
            return Revealed(text, hits, cleaned)
        respelled = Edited(cleaned or text, respellings)
        return Revealed(respelled.text, hits, respelled)

    def _add(self, term: Term) -> None:
        words = term_words(term.text)
        if len(words) > 1:
            entries = [self._entry(word, "exact" if term.mode == "exact" else "forms") for word in words]
            self._root.add(entries, term)
            zipf = vocabulary(self.language).zipf
            place = min(range(len(entries)), key=lambda place: zipf.get(entries[place].key, 0))
            self._anchors.setdefault(entries[place], Anchor()).add(entries, place)
        if len(words) == 1 or len("".join(words)) >= _SHORTEST_JOINED_PHRASE:
            entry = self._entry("".join(words), term.mode)
            entry.score = max(entry.score or 0, term.score)
            self._root.add([entry], term)

    def _entry(self, word: str, mode: Mode) -> Entry:
        key = (fold(word), mode)
        if key not in self._entries:
            self._entries[key] = Entry(word, mode, self.language)
        return self._entries[key]

    def _matches(self, text: str, found: Found) -> list[Match]:
        words, split_words = found
        if MAY_BE_SPACED.search(text) and (spaced := list(spaced_words(text, self._reader))):
            covered = {place for word in spaced for place in range(word.start, word.end)}
            others = [word for word in self._chunks.all_words(text) if word.start not in covered]
            words = sorted(spaced + others, key=lambda word: word.start)
        matches: list[Match] = []
        for position in range(len(words)):
            self._root.collect(matches, text, words, position)
        for word in split_words:
            self._root.collect(matches, text, [word], 0)
        return best_matches(matches, len(text)) if len(matches) > 1 else matches


def _in_case_of(written: str, plain: str) -> str:
    if written.isupper() and sum(map(str.isalpha, written)) > 1:
        return plain.upper()
    return plain.capitalize() if written[0].isupper() else plain
