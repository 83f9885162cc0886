"""Reads one stretch of text between spaces, from the largest unit down to its single words."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from lexicon.compounds import Compound
from lexicon.index import MASK, Reading, WordIndex
from lexicon.memory import Memory
from lexicon.normalise import fold

SYMBOL = "[\u2600-\u27bf\u2b00-\u2bff\u5350\u534d\U0001f000-\U0001faff]"
SIGNS = "@$!|+€¢©®¡§£*#%&?"
# These pair up as flags, so they count as letters only where they spell a term.
FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))
_LEET = str.maketrans("0345789@$€¢+6©®2¡§£" + FLAG_LETTERS, "oeastbgasectgcrzisl" + ascii_lowercase)
_I_OR_L = re.compile(r"[1!|]")
_MASKS = re.compile(r"[*#%?&]")
_LEET_MASKS = re.compile(r"[*#%?&@$!]")
_JOINERS = re.compile(r"[._-]+")
_NUMBER = re.compile(r"[$€£§#+]?\d[\d.]+[^\W\d]{0,2}|[\W\d_]*\d[\W\d_]*|\d+%.*")
_LINK = re.compile(r"https?://\S*|\bwww\.\S*")
_UNITS = (
    re.compile(rf"[\w{SIGNS}.-]+|[{FLAG_LETTERS}]{{3,}}|{SYMBOL}"),
    re.compile(rf"(?:[^\W_]|[{SIGNS}])+"),
    re.compile(r"[^\W_]+"),
    re.compile(r"[^\W\d_]+"),
)
CAPITALISED = re.compile(r"[A-ZÄÖÜ]+(?![^\W\dA-ZÄÖÜ_])|[A-ZÄÖÜ]?[^\W\dA-ZÄÖÜ_]+")
PUNCTUATION = ".,!?:;\"'()“”„…"
_LONGEST_DISGUISE = 60
# In a longer word a hyphen or dot is no mask.
LONGEST_JOINER_MASK = 9


class Word(NamedTuple):
    start: int
    end: int
    readings: list[Reading]


class Reader:
    def __init__(self, index: WordIndex) -> None:
        self.index = index
        self._spelled = Memory(self.letters)
        self._units = Memory(self._unit)

    def words(self, chunk: str) -> list[Word]:
        """The chunk's words that the lexicon knows, in order."""
        core = chunk.strip(PUNCTUATION)
        if core.isalpha() and chunk[0] != "!":
            readings = self._spelled[core]
            start = chunk.find(core) if readings else 0
            return [Word(start, start + len(core), readings)] if readings else []
        if chunk[0] == "#" and core[1:].isalpha():
            return list(self._plain_word(core[1:], 1, is_tag=True))
        link = _LINK.search(chunk)
        return [
            Word(unit.start() + start, unit.start() + end, readings)
            for unit in _UNITS[0].finditer(chunk, 0, link.start() if link else len(chunk))
            for start, end, readings in self._units[unit[0]]
        ]

    def letters(self, word: str, is_tag: bool = False) -> list[Reading]:
        """Read a word as it is spelled: as a form of a term, else as a compound."""
        key = fold(word)
        readings = self.index.whole_word(word, key)
        if readings and any(reading.entry.score is not None for reading in readings):
            return readings
        if (swapped := _with_look_alike_swapped(word)) and not self._is_ordinary(word, key):
            swapped_key = fold(swapped)
            terms = [r for r in self.index.whole_word(swapped, swapped_key) if r.entry.score is not None]
            if terms:
                return _respelled(terms, swapped_key)
        if (len(key) < 6 and not self.index.has_substrings) or not self.index.holds_stem(key):
            return readings
        entries = {entry: None for _, _, entry in Compound(key, self.index, is_tag).terms()}
        return readings + [Reading(entry, None, 2) for entry in entries]

    def _is_ordinary(self, word: str, key: str) -> bool:
        """Whether it is a known word, or ends with one after a capital, as `DoIt` does."""
        words, last = self.index.vocabulary, key[word.rfind("I") :]
        return words.knows(key) or (len(last) > 1 and (last in words.short_words or last in words.parts))

    def disguised(self, word: str) -> list[Reading]:
        """Read a word in which digits and signs stand for letters, or hide them."""
        if len(word) > _LONGEST_DISGUISE or _NUMBER.fullmatch(word):
            return []
        for spelling in without_leet(word):
            found = self.letters(spelling) if spelling.isalpha() else []
            # In `Verräter!Ihr` the term stands in the open, and the sign is only punctuation.
            if readings := [r for r in found if r.distance < 2 or r.entry.key not in fold(word)]:
                return [r._replace(plain=r.plain or spelling.lower()) for r in readings]
        spellings = [_MASKS.sub(MASK, spelling) for spelling in without_leet(word)]
        if word[0].isalpha() and (word[-1].isalpha() or _MASKS.search(word)):
            spellings.append(_LEET_MASKS.sub(MASK, word))
        if MASK * 2 in word.strip(MASK) and len(word.replace(MASK, "")) > 3:  # People miscount their stars.
            spellings += [word.replace(MASK * 2, MASK * count, 1) for count in (1, 3)]
        for pattern in map(fold, spellings):
            if self._is_masked_word(pattern, word) and (readings := self.index.masked(pattern)):
                return readings
        return []

    def _is_masked_word(self, pattern: str, word: str) -> bool:
        shown = pattern.replace(MASK, "")
        if len(pattern) < 3 or shown == pattern or not shown.isalpha():
            return False
        if pattern[0] == MASK:  # More often emphasis, a correction or a hashtag.
            is_word = self.index.vocabulary.knows(pattern.strip(MASK))
            return word[0] == MASK and 2 * len(shown) > len(pattern) and not is_word
        if pattern.rstrip(MASK) == shown and len(shown) > 1:  # Or a footnote mark.
            return word.endswith(MASK * 2) or not self.index.vocabulary.knows(shown)
        return len(shown) > 2 or "&" not in word

    def _unit(self, unit: str) -> tuple[Word, ...]:
        return tuple(self._split(unit, 0, len(unit), 0))

    def _split(self, chunk: str, start: int, end: int, level: int) -> Iterator[Word]:
        for unit in _UNITS[level].finditer(chunk, start, end):
            text, at = unit[0], unit.start()
            if text.isalpha():
                yield from self._plain_word(text, at, is_tag=chunk[at - 1 : at] == "#")
            elif word := self._mixed_word(text, at):
                yield word
            else:
                deeper = (n for n in range(level + 1, len(_UNITS)) if not _UNITS[n].fullmatch(text))
                if following := next(deeper, None):
                    yield from self._split(chunk, at, unit.end(), following)

    def _plain_word(self, text: str, at: int, is_tag: bool) -> Iterator[Word]:
        parts = list(CAPITALISED.finditer(text)) if is_tag else []
        if len(parts) > 1 and not self.index.whole_word(text, fold(text)):
            for part in parts:
                if readings := self._spelled[part[0]]:
                    yield Word(at + part.start(), at + part.end(), readings)
        elif readings := self.letters(text, is_tag) if is_tag else self._spelled[text]:
            yield Word(at, at + len(text), readings)

    def _mixed_word(self, text: str, at: int) -> Word | None:
        core = text.strip(SIGNS + "._-")
        if core.isalpha() and self.index.whole_word(core, fold(core)):
            return None  # The signs are only punctuation; the next level finds the word.
        unstopped = text.rstrip("!?._-")
        trimmed = unstopped.lstrip("#._-")
        for word in dict.fromkeys((trimmed.strip(MASK), trimmed, unstopped, core)):
            if word and not word.isalpha():
                readings = self.index.whole_word(word, fold(word)) or (
                    self._joined(word) if _JOINERS.search(word) else self.disguised(word)
                )
                if readings:
                    start = at + text.find(word)
                    return Word(start, start + len(word), readings)
        return None

    def _joined(self, word: str) -> list[Reading]:
        """Read `id.iot`, where a sign splits the word, and `f_ck`, where it hides a letter."""
        pieces = [fold(piece) for piece in _JOINERS.split(word)]
        joined = "".join(pieces)
        if len(word) > _LONGEST_DISGUISE or not joined.isalpha() or not all(pieces):
            return []
        readings = [r for r in self.index.whole_word(joined, joined) if r.entry.score is not None]
        if not readings and len(pieces) == 2 and 3 < len(word) <= LONGEST_JOINER_MASK and ".." not in word:
            readings = self.index.masked(re.sub(r"[._-]", MASK, fold(word)))
        elif len(joined) > 6:
            return readings if "-" in word and _are_long(pieces) else _respelled(readings, joined)
        words = self.index.vocabulary
        if readings and all(words.knows(p) if len(p) > 2 else p in words.short_words for p in pieces):
            return []
        return _respelled(readings, joined)


def _with_look_alike_swapped(word: str) -> str:
    """`Ioser` and `BlTCH` with the letter that they seem to have; empty if the word has no such letter."""
    if len(word) > 3 and "I" in word and not word.isupper():
        return word.replace("I", "l")
    if len(word) > 3 and "l" in word and word.replace("l", "").isupper() and not word.istitle():
        return word.replace("l", "I")
    return "I" + word[1:] if len(word) > 4 and word.startswith("ld") else ""


def _are_long(pieces: list[str]) -> bool:
    return min(map(len, pieces)) > 2


def _respelled(readings: list[Reading], key: str) -> list[Reading]:
    return [reading._replace(plain=reading.plain or reading.entry.forms[key]) for reading in readings]


def without_leet(word: str) -> list[str]:
    """The word with letters for its digits and signs. `1` may be an i or an l."""
    first, *rest = _I_OR_L.split(word.translate(_LEET))
    if not rest:
        return [first]
    choices = product("il", repeat=len(rest)) if len(rest) < 4 else ("i" * len(rest), "l" * len(rest))
    return [first + "".join(map(str.__add__, letters, rest)) for letters in choices]
