"""Finds a text's lexicon words, and remembers what each chunk (a stretch between spaces) holds.

Chunks repeat, so most cost one set lookup. The new ones of a whole batch are sieved together.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress, count, filterfalse
from typing import NamedTuple

from lexicon.index import Entry
from lexicon.memory import LONGEST_REMEMBERED, MOST_REMEMBERED, Memory
from lexicon.phrases import Anchor
from lexicon.reader import Reader, Word
from lexicon.sieve import Sieve


class Content(NamedTuple):
    words: Sequence[Word] = ()
    entries: tuple[Entry, ...] = ()
    has_term: bool = False
    anchors: tuple[Anchor, ...] = ()


_NOTHING = Content()


class Chunks:
    def __init__(self, reader: Reader, entries: Iterable[Entry], anchors: Mapping[Entry, Anchor]) -> None:
        self._reader = reader
        self._anchors = anchors
        self._sieve = Sieve(entry for entry in entries if entry.score is not None or entry in anchors)
        self._contents = Memory(self._read)
        self._quiet: set[str] = set()

    def words_near_terms(self, texts: Sequence[str]) -> list[list[Word]]:
        """For each text, the words of the chunks that hold a term, or what may be part of a phrase."""
        split = list(map(str.split, texts))
        loud = self._loud(set().union(*split))
        return [
            [] if loud.isdisjoint(chunks) else self._located(text, chunks, self._wanted(chunks, loud))
            for text, chunks in zip(texts, split, strict=True)
        ]

    def all_words(self, text: str) -> list[Word]:
        chunks = text.split()
        return self._located(text, chunks, range(len(chunks)))

    def _loud(self, chunks: set[str]) -> set[str]:
        """Those that hold a term or a phrase's anchor."""
        chunks, contents = chunks - self._quiet, self._contents
        new = list(filterfalse(contents.__contains__, chunks))
        suspects = chain(chunks.difference(new), self._sieve.sift(new) if new else ())
        loud = {chunk for chunk in suspects if (content := contents[chunk]).has_term or content.anchors}
        if len(self._quiet) >= MOST_REMEMBERED:
            self._quiet.clear()
        self._quiet.update([chunk for chunk in chunks - loud if len(chunk) <= LONGEST_REMEMBERED])
        return loud

    def _wanted(self, chunks: list[str], loud: set[str]) -> list[int]:
        wanted, size = set(), len(chunks)
        for place in compress(count(), map(loud.__contains__, chunks)):
            content = self._contents[chunks[place]]
            if content.has_term:
                wanted.add(place)
            for anchor in content.anchors:
                if len(content.words) > 1 or self._has_neighbour(anchor, chunks, place):
                    wanted.update(range(max(place - anchor.before, 0), min(place + anchor.after + 1, size)))
        return sorted(wanted)

    def _has_neighbour(self, anchor: Anchor, chunks: list[str], place: int) -> bool:
        for wanted, near in (anchor.previous, place - 1), (anchor.following, place + 1):
            if (
                wanted
                and 0 <= near < len(chunks)
                and not wanted.isdisjoint(self._contents[chunks[near]].entries)
            ):
                return True
        return False

    def _read(self, chunk: str) -> Content:
        words = self._reader.words(chunk)
        if not words:
            return _NOTHING
        entries = tuple({reading.entry for word in words for reading in word.readings})
        anchors = tuple([self._anchors[entry] for entry in entries if entry in self._anchors])
        has_term = any(entry.score is not None for entry in entries)
        return Content(words, entries, has_term, anchors)

    def _located(self, text: str, chunks: list[str], places: Iterable[int]) -> list[Word]:
        words, position, passed = [], 0, 0
        for place in places:
            for chunk in chunks[passed : place + 1]:
                position = text.find(chunk, position) + len(chunk)
            passed, origin = place + 1, position - len(chunks[place])
            for start, end, readings in self._contents[chunks[place]].words:
                words.append(Word(origin + start, origin + end, readings))
        return words
