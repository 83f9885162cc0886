"""Finds a text's lexicon words, and remembers what each chunk (a stretch between spaces) holds.

Chunks repeat, so most cost one set lookup. The new ones of a whole batch are sieved together.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, compress, count, filterfalse
from typing import NamedTuple

from lexicon.halves import Halves
from lexicon.index import Entry, Reading
from lexicon.memory import LONGEST_REMEMBERED, MOST_REMEMBERED, Memory
from lexicon.normalise import fold
from lexicon.phrases import Anchor
from lexicon.reader import PUNCTUATION, Reader, Word
from lexicon.sieve import Sieve


class Content(NamedTuple):
    words: Sequence[Word] = ()
    entries: tuple[Entry, ...] = ()
    has_term: bool = False
    anchors: tuple[Anchor, ...] = ()
    may_be_half: bool = False

    @property
    def is_loud(self) -> bool:
        return self.has_term or self.may_be_half or bool(self.anchors)


class Found(NamedTuple):
    # In order: the words of the chunks that hold a term, or what may be part of a phrase.
    words: Sequence[Word] = ()
    # Terms that are written as two chunks.
    split_words: Sequence[Word] = ()


_NO_CONTENT, _HALF, _NOTHING_FOUND = Content(), Content(may_be_half=True), Found()
_CHUNK = re.compile(r"\S+")


class Chunks:
    def __init__(self, reader: Reader, entries: Collection[Entry], anchors: Mapping[Entry, Anchor]) -> None:
        self._reader = reader
        self._anchors = anchors
        self._halves = Halves(entries, reader.index)
        wanted = (entry for entry in entries if entry.score is not None or entry in anchors)
        self._sieve = Sieve(wanted, self._halves.may_be_half)
        self._contents = Memory(self._read)
        self._quiet: set[str] = set()

    def find(self, texts: Sequence[str]) -> list[Found]:
        split = list(map(str.split, texts))
        loud = self._loud(set().union(*split))
        return [
            _NOTHING_FOUND if loud.isdisjoint(chunks) else self._find(text, chunks, loud)
            for text, chunks in zip(texts, split, strict=True)
        ]

    def all_words(self, text: str) -> list[Word]:
        chunks = text.split()
        return self._located(text, chunks, range(len(chunks)))

    def _loud(self, chunks: set[str]) -> set[str]:
        """Those that hold a term or a phrase's anchor, or may be half of a term."""
        chunks, contents = chunks - self._quiet, self._contents
        new = list(filterfalse(contents.__contains__, chunks))
        suspects = chain(chunks.difference(new), self._sieve.sift(new) if new else ())
        loud = {chunk for chunk in suspects if contents[chunk].is_loud}
        if len(self._quiet) >= MOST_REMEMBERED:
            self._quiet.clear()
        self._quiet.update([chunk for chunk in chunks - loud if len(chunk) <= LONGEST_REMEMBERED])
        return loud

    def _find(self, text: str, chunks: list[str], loud: set[str]) -> Found:
        wanted, splits, size = set(), {}, len(chunks)
        for place in compress(count(), map(loud.__contains__, chunks)):
            content = self._contents[chunks[place]]
            if content.has_term:
                wanted.add(place)
            for anchor in content.anchors:
                if len(content.words) > 1 or self._has_neighbour(anchor, chunks, place):
                    wanted.update(range(max(place - anchor.before, 0), min(place + anchor.after + 1, size)))
            if content.may_be_half:
                for left in range(max(place - 1, 0), min(place + 1, size - 1)):
                    if readings := self._halves.joined(chunks[left], chunks[left + 1]):
                        splits[left] = readings
        return Found(
            self._located(text, chunks, sorted(wanted)), _split_words(text, splits) if splits else ()
        )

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
        may_be_half = self._halves.may_be_half(fold(chunk.strip(PUNCTUATION)))
        if not words:
            return _HALF if may_be_half else _NO_CONTENT
        entries = tuple({reading.entry for word in words for reading in word.readings})
        anchors = tuple([self._anchors[entry] for entry in entries if entry in self._anchors])
        has_term = any(entry.score is not None for entry in entries)
        return Content(words, entries, has_term, anchors, may_be_half)

    def _located(self, text: str, chunks: list[str], places: Iterable[int]) -> list[Word]:
        words, position, passed = [], 0, 0
        for place in places:
            for chunk in chunks[passed : place + 1]:
                position = text.find(chunk, position) + len(chunk)
            passed, origin = place + 1, position - len(chunks[place])
            for start, end, readings in self._contents[chunks[place]].words:
                words.append(Word(origin + start, origin + end, readings))
        return words


def _split_words(text: str, splits: Mapping[int, list[Reading]]) -> list[Word]:
    """`splits` has the readings of some pairs of chunks, each by the place of its first."""
    chunks, words = list(_CHUNK.finditer(text)), []
    for place, readings in splits.items():
        left, right = chunks[place : place + 2]
        if text[left.end() : right.start()] == " ":
            start = left.end() - len(left[0].lstrip(PUNCTUATION))
            words.append(Word(start, right.start() + len(right[0].rstrip(PUNCTUATION)), readings))
    return words
