"""A quick test that spares most chunks the full reading. It may pass too many, never too few."""

import re
from collections.abc import Iterable

import ahocorasick

from lexicon.index import Entry, skeleton_of
from lexicon.normalise import bare, fold
from lexicon.reader import FLAG_LETTERS, LONGEST_JOINER_MASK, PUNCTUATION, without_leet

_MAY_HIDE_LETTERS = re.compile(
    rf"[*#%&?]|\w[@$!]+\w|^\W*(?=[\w.-]{{3,{LONGEST_JOINER_MASK}}}\W*$)\w+[._-]+\w"
)
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_MAY_BE_LEET = re.compile(rf"[\d@$!|+€¢{FLAG_LETTERS}._-]")
_JOINERS = str.maketrans("", "", "._-")


class Sieve:
    """Searches for the entries' stems. A leading space ties a pattern to the start of a word."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._patterns = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        self._patterns.add_word("\n")  # An empty automaton cannot be searched.
        for entry in entries:
            for stem, endings in entry.paradigm:
                key = fold(stem)
                if key.isalpha():
                    self._patterns.add_word(f" {skeleton_of(key)}{' ' if endings == ('',) else ''}")
                if not key.isalpha() or (entry.score is not None and entry.mode != "exact"):
                    self._patterns.add_word(key)
                    self._patterns.add_word(bare(stem) or key)
        self._patterns.make_automaton()

    def passes(self, chunk: str) -> bool:
        key = fold(chunk.strip(PUNCTUATION))
        if key.isalpha() and chunk[0] != "!":
            return any(self._patterns.iter(f" {skeleton_of(key)} {key}"))
        if chunk[0] == "!" or _MAY_HIDE_LETTERS.search(key):
            return True
        words = _NOT_LETTERS.sub(" ", key)
        if _MAY_BE_LEET.search(key):
            plain = " ".join(without_leet(key) + without_leet(key.lstrip("@$+|")))
            words = (
                f"{words} {_NOT_LETTERS.sub(' ', plain)} {_NOT_LETTERS.sub(' ', plain.translate(_JOINERS))}"
            )
        return any(self._patterns.iter(f" {skeleton_of(words)} {words} {fold(chunk)}"))
