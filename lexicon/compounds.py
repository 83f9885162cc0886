"""Finds terms inside longer words: German compounds, hashtags and sentences written without spaces."""

from collections.abc import Iterator
from functools import cached_property

from lexicon.index import Entry, WordIndex

_LONGEST_PART = 20
_LONGEST_ENDING = 6
_LONGEST_RIVAL = 8
# Shorter terms occur inside too many names and rare words.
_SHORTEST_FREE_TERM = 4
# A term this long is no accident, whatever stands next to it.
_UNMISTAKABLE_TERM = 8


class Compound:
    """A folded word that may consist of several. `is_sentence` admits short words such as `a` and `du`."""

    def __init__(self, key: str, index: WordIndex, is_sentence: bool) -> None:
        self.key = key
        self.index = index
        self.words = index.vocabulary
        self.is_sentence = is_sentence

    def terms(self) -> Iterator[tuple[int, int, Entry]]:
        """Each term that is one of the word's parts, with the place of its form."""
        for start, stem_end, entry in self.index.stems_in(self.key):
            if entry.mode == "substring" and self.key.startswith(entry.key, start):
                yield start, start + len(entry.key), entry
                continue
            for end in range(min(stem_end + _LONGEST_ENDING, len(self.key)), stem_end - 1, -1):
                if self.key[start:end] in entry.forms and self._is_part(start, end, entry):
                    yield start, end, entry
                    break

    def _is_part(self, start: int, end: int, entry: Entry) -> bool:
        key, words = self.key, self.words
        if key[start:end] in words.innocent or key in words.innocent:
            return False
        if len(key) <= 2 * _LONGEST_PART and self._is_coined_insult(key[:start], key[end:]):
            return True
        if not self.is_sentence and (words.language != "de" or len(entry.key) < _SHORTEST_FREE_TERM):
            return False
        if len(key) <= 2 * _LONGEST_PART and words.knows_form(key):
            return False
        if len(entry.key) >= _UNMISTAKABLE_TERM and key.startswith(entry.key, start):
            return start not in (1, 2) or self._starts[start]
        is_between_words = (end == len(key) or self._ends[end]) and (start == 0 or self._starts[start])
        return is_between_words and not self._is_covered(start, end)

    def _is_coined_insult(self, head: str, tail: str) -> bool:
        parts = self.words.insult_parts
        if self.words.language == "de" and tail.startswith("s") and tail[1:] in parts:
            tail = tail[1:]
        return (not head or head in parts) and (not tail or tail in parts)

    def _is_covered(self, start: int, end: int) -> bool:
        """Whether an ordinary word explains these letters better, as `marsch` does in `Protestmarsch`."""
        key = self.key
        for left in range(max(start - _LONGEST_RIVAL, 0), end):
            if not self._starts[left]:
                continue
            for right in range(max(left, start) + 1, min(end + _LONGEST_RIVAL, len(key)) + 1):
                if right - left > end - start and self._ends[right] and self.words.knows(key[left:right]):
                    extras = (key[left:start], key[end:right])
                    if any(extra and extra not in self.words.insult_parts for extra in extras):
                        return True
        return False

    def _is_word(self, part: str) -> bool:
        parts = self.words.parts
        if part in parts or (self.is_sentence and part in self.words.short_words):
            return True
        if len(part) < 5 or part[-1] not in "sn" or self.words.language != "de":
            return False
        # German joins parts with s, n, es or en.
        return part[:-1] in parts or (len(part) > 5 and part[-2] == "e" and part[:-2] in parts)

    @cached_property
    def _starts(self) -> list[bool]:
        """For each position, whether all before it is words."""
        size = len(self.key)
        starts = [True] + [False] * size
        for start in range(size):
            if starts[start]:
                for end in range(start + 1, min(start + _LONGEST_PART, size) + 1):
                    starts[end] = starts[end] or self._is_word(self.key[start:end])
        return starts

    @cached_property
    def _ends(self) -> list[bool]:
        """For each position, whether all after it is words."""
        size = len(self.key)
        ends = [False] * size + [True]
        for end in range(size, 0, -1):
            if ends[end]:
                for start in range(max(end - _LONGEST_PART, 0), end):
                    ends[start] = ends[start] or self._is_word(self.key[start:end])
        return ends
