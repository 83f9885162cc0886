"""Finds a text's lexicon words, and remembers what each chunk (a stretch between spaces) holds.

Chunks repeat, so most texts cost one set lookup per chunk. Threads share the memory without a lock:
every write stores a value that any thread would have computed.
"""

from collections.abc import Iterable, Mapping
from itertools import filterfalse

from lexicon.index import Entry
from lexicon.reader import Reader, Word
from lexicon.sieve import Sieve

_MOST_REMEMBERED = 200_000
_LONGEST_REMEMBERED = 60


class Chunks:
    def __init__(
        self, reader: Reader, entries: Iterable[Entry], anchors: Mapping[Entry, tuple[int, int]]
    ) -> None:
        self._reader = reader
        self._anchors = anchors
        self._sieve = Sieve(entry for entry in entries if entry.score is not None or entry in anchors)
        self._words: dict[str, list[Word]] = {}
        # Chunks that hold neither a term nor a phrase's anchor.
        self._quiet: set[str] = set()

    def words_near_terms(self, text: str) -> list[Word]:
        """The words of the chunks that hold a term, and of those that a phrase could reach."""
        chunks = text.split()
        if self._quiet.issuperset(chunks):
            return []
        wanted: set[int] = set()
        place = -1
        for chunk in filterfalse(self._quiet.__contains__, chunks):
            place = chunks.index(chunk, place + 1)
            if reach := self._reach(chunk):
                wanted.update(range(max(place - reach[0], 0), min(place + reach[1] + 1, len(chunks))))
            elif len(chunk) <= _LONGEST_REMEMBERED:
                if len(self._quiet) >= _MOST_REMEMBERED:
                    self._quiet.clear()
                self._quiet.add(chunk)
        return self._located(text, chunks, sorted(wanted)) if wanted else []

    def all_words(self, text: str) -> list[Word]:
        chunks = text.split()
        return self._located(text, chunks, range(len(chunks)))

    def _reach(self, chunk: str) -> tuple[int, int] | None:
        """How many chunks before and after this one a term in it can span; None if it holds no term."""
        if chunk not in self._words and not self._sieve.passes(chunk):
            return None
        reach = None
        for word in self._read(chunk):
            for reading in word.readings:
                if anchor := self._anchors.get(reading.entry):
                    reach = (max(reach[0], anchor[0]), max(reach[1], anchor[1])) if reach else anchor
                elif reading.entry.score is not None:
                    reach = reach or (0, 0)
        return reach

    def _located(self, text: str, chunks: list[str], places: Iterable[int]) -> list[Word]:
        words, position, passed = [], 0, 0
        for place in places:
            if known := self._read(chunks[place]):
                for chunk in chunks[passed : place + 1]:
                    position = text.find(chunk, position) + len(chunk)
                passed, origin = place + 1, position - len(chunks[place])
                words += [Word(origin + start, origin + end, readings) for start, end, readings in known]
        return words

    def _read(self, chunk: str) -> list[Word]:
        words = self._words.get(chunk)
        if words is None:
            words = self._reader.words(chunk)
            if len(self._words) >= _MOST_REMEMBERED:
                self._words.clear()
            if len(chunk) <= _LONGEST_REMEMBERED:
                self._words[chunk] = words
        return words
