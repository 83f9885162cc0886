"""A quick test that spares most chunks the full reading. It may pass too many, never too few."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress

import ahocorasick

from lexicon.index import Entry, skeleton_of
from lexicon.normalise import bare, fold
from lexicon.reader import CAPITALISED, FLAG_LETTERS, LONGEST_JOINER_MASK, PUNCTUATION, without_leet

_MAY_HIDE_LETTERS = re.compile(
    rf"[*#%&?]|\w[@$!]+\w|^\W*(?=[\w.-]{{3,{LONGEST_JOINER_MASK}}}\W*$)\w+[._-]+\w"
)
_PLAIN_NUMBER = re.compile(r"[#$£€]?\d[\d.,:%/-]*")
_LETTERS = re.compile(r"[^\W\d_]+")
_MAY_BE_LEET = re.compile(rf"[\d@$!|+€¢©®¡§£{FLAG_LETTERS}._-]")
# No chunk has it, as it is white space.
_ALWAYS_FOUND = "\t"
_JOINERS = re.compile(r"[._-]")


class Sieve:
    """Searches for the entries' stems: as skeletons at the start of a word, and as they are anywhere."""

    def __init__(self, entries: Iterable[Entry], also_passes: Callable[[str], bool]) -> None:
        self._also_passes = also_passes
        skeletons, stems = [], []
        for entry in entries:
            for stem, endings in entry.paradigm:
                key = fold(stem)
                if key.isalpha():
                    skeletons.append(f" {_outline(key)}{' ' if endings == ('',) else ''}")
                if not key.isalpha() or (entry.score is not None and entry.mode != "exact"):
                    stems += [key, bare(stem) or key]
        self._skeletons, self._stems = _automaton(skeletons), _automaton(stems)

    def sift(self, chunks: Sequence[str]) -> set[str]:
        """The chunks that may hold an entry. Each becomes a line of one text, which is searched at once."""
        keys = [fold(chunk.strip(PUNCTUATION)) for chunk in chunks]
        lines = [
            key if key.isalpha() and chunk[0] != "!" else _spellings(chunk, key)
            for chunk, key in zip(chunks, keys, strict=True)
        ]
        text = " " + " \n ".join(lines) + " "
        found = chain(_lines_with(self._stems, text), _lines_with(self._skeletons, _outline(text)))
        return {*map(chunks.__getitem__, found), *compress(chunks, map(self._also_passes, keys))}


def _outline(key: str) -> str:
    """A skeleton in which I and l, which look alike, are one letter."""
    return skeleton_of(key.replace("l", "i"))


def _spellings(chunk: str, key: str) -> str:
    """All the words that a chunk with digits or signs may be read as."""
    if chunk.startswith(("http://", "https://")):
        return ""
    if _PLAIN_NUMBER.fullmatch(key) and chunk[0] != "!":
        return key
    if chunk[0] == "#" and key[1:].isalpha():
        return f"{key[1:]} {fold(' '.join(CAPITALISED.findall(chunk)))}"
    if chunk[0] == "!" or _MAY_HIDE_LETTERS.search(key):
        return _ALWAYS_FOUND
    spellings = key
    if _MAY_BE_LEET.search(key):
        plain = " ".join(without_leet(key))
        if key[0] in "@$+|":
            plain += " " + " ".join(without_leet(key.lstrip("@$+|")))
        spellings = f"{key} {plain} {_JOINERS.sub('', plain)}"
    return " ".join({*_LETTERS.findall(spellings), fold(chunk)})


def _automaton(patterns: Iterable[str]) -> ahocorasick.Automaton:
    automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
    for pattern in (*patterns, _ALWAYS_FOUND):
        automaton.add_word(pattern)
    automaton.make_automaton()
    return automaton


def _lines_with(patterns: ahocorasick.Automaton, text: str) -> Iterator[int]:
    line = position = 0
    for end, _ in patterns.iter(text):
        line, position = line + text.count("\n", position, end), end
        yield line
