"""Finds a term that one space splits in two, such as `fu ck` and `ass hole`.

Two ordinary words stay apart (`the rapist`, `pen is`), unless the second is a part of coined insults.
"""

from collections.abc import Iterable

import ahocorasick

from lexicon.index import Entry, Reading, WordIndex
from lexicon.normalise import fold
from lexicon.reader import PUNCTUATION

# Weaker terms have harmless senses, and nobody troubles to disguise them.
_LEAST_SCORE = 0.5
# For two whole words: `air head` can be chance.
_LEAST_SCORE_OF_WORDS = 0.75
_SHORTEST_TERM = 4
# Frequency lists hold many abbreviations, so a short piece is a word only from this frequency on.
_LEAST_ZIPF_BY_LENGTH = {2: 4.6, 3: 3.6}
_SHORTEST_WORD = 3
_ENDINGS = {"de": ("", "e", "en")}


class Halves:
    def __init__(self, entries: Iterable[Entry], index: WordIndex) -> None:
        self._index = index
        self._words = index.vocabulary
        self._heads = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        self._reversed_tails = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        for entry in entries:
            if (entry.score or 0) >= _LEAST_SCORE and len(entry.key) >= _SHORTEST_TERM:
                self._heads.add_word(entry.key[:-1])
                for ending in _ENDINGS.get(index.language, ("", "s", "es")):
                    self._reversed_tails.add_word((entry.key[1:] + ending)[::-1])

    def may_be_half(self, key: str) -> bool:
        """Whether the neighbours of this folded word are worth a look."""
        if self._reversed_tails.match(key[::-1]):
            return self._is_insult_part(key) or self._is_fragment(key)
        return self._heads.match(key) and self._is_fragment(key)

    def joined(self, left: str, right: str) -> list[Reading]:
        """Read two chunks as one word."""
        left, right = left.lstrip(PUNCTUATION), right.rstrip(PUNCTUATION)
        head, tail = fold(left), fold(right)
        key = head + tail
        if not (key.isalpha() and head and tail and self._heads.match(key[: _SHORTEST_TERM - 1])):
            return []
        is_disguise = self._is_fragment(head) or self._is_fragment(tail)
        if not is_disguise and (len(head) < _SHORTEST_WORD or not self._is_insult_part(tail)):
            return []
        return [
            reading._replace(plain=reading.entry.forms[key] if is_disguise else None)
            for reading in self._index.whole_word(left + right, key)
            if key in reading.entry.forms
            and (reading.entry.score or 0) >= (_LEAST_SCORE if is_disguise else _LEAST_SCORE_OF_WORDS)
            and len(reading.entry.key) >= _SHORTEST_TERM
            # Not a term and then a word that looks like an ending, as in `fuck in`.
            and head not in reading.entry.forms
        ]

    def _is_fragment(self, key: str) -> bool:
        is_word = self._words.zipf.get(key, 0) > _LEAST_ZIPF_BY_LENGTH.get(len(key), 0)
        return len(key) > 1 and not is_word and key not in self._words.innocent

    def _is_insult_part(self, key: str) -> bool:
        return len(key) > _SHORTEST_WORD and key in self._words.insult_parts
