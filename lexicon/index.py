"""Finds the lexicon's words behind one written word: its forms, and stretched or masked spellings."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import ahocorasick

from lexicon.inflection import paradigm
from lexicon.normalise import bare, fold, has_look_alikes
from lexicon.terms import Mode
from lexicon.vocabulary import vocabulary

MASK = "*"
_LONGEST_ENDING = 6
_UMLAUT_E = re.compile(r"e(?<=[aou]e)e*")
_REPEATED = re.compile(r"(.)(?=\1)")
_TRIPLED = re.compile(r"(.)\1\1")


class Entry:
    """One word of the lexicon, which is a term or part of a phrase."""

    def __init__(self, word: str, mode: Mode, language: str) -> None:
        self.word = word
        self.mode = mode
        self.key = fold(word)
        self.paradigm = [(word, ("",))] if mode == "exact" else paradigm(word, language)
        # The highest score of a term that is this word alone; None if it only occurs in phrases.
        self.score: float | None = None

    @cached_property
    def forms(self) -> dict[str, str]:
        """Each form's folded spelling, with its ordinary one."""
        return {fold(stem + ending): stem + ending for stem, endings in self.paradigm for ending in endings}

    @cached_property
    def skeletons(self) -> dict[str, str]:
        """Each form's folded spelling, with its skeleton."""
        return dict(zip(self.forms, skeleton_of(" ".join(self.forms)).split(" "), strict=True))


class Reading(NamedTuple):
    entry: Entry
    # The word spelled plainly, if it was disguised.
    plain: str | None = None
    # 0 for the entry's own word, 1 for a form of it, 2 for a longer word that holds it.
    distance: int = 0


def skeleton_of(key: str) -> str:
    """What is left of a word however it is stretched, and however its umlauts are spelled."""
    return _REPEATED.sub("", _UMLAUT_E.sub("", key.replace("v", "u")))


def _runs(word: str) -> list[tuple[str, int]]:
    return [(letter, len(list(run))) for letter, run in groupby(word.replace("v", "u"))]


def _stretches(written: str, form: str) -> bool:
    seen, needed = _runs(written), _runs(form)
    return len(seen) == len(needed) and all(
        letter == wanted and count >= least
        for (letter, count), (wanted, least) in zip(seen, needed, strict=True)
    )


class WordIndex:
    def __init__(self, entries: Iterable[Entry], language: str) -> None:
        self.language = language
        self.vocabulary = vocabulary(language)
        self.has_substrings = False
        self._by_skeleton: dict[str, list[Entry]] = {}
        by_stem: dict[str, list[Entry]] = {}
        for entry in entries:
            self.has_substrings |= entry.mode == "substring"
            for stem, _ in entry.paradigm:
                self._by_skeleton.setdefault(skeleton_of(fold(stem)), []).append(entry)
                for spelling in {fold(stem), bare(stem)}:
                    by_stem.setdefault(spelling, []).append(entry)
        self._stems = ahocorasick.Automaton()
        # Only those that count inside a longer word.
        self._free_stems = ahocorasick.Automaton()
        for stem, sharing in by_stem.items():
            self._stems.add_word(stem, sharing)
            if free := [entry for entry in sharing if entry.score is not None and entry.mode != "exact"]:
                self._free_stems.add_word(stem, (len(stem), free))
        self._free_stems.make_automaton()

    def whole_word(self, word: str, key: str) -> list[Reading]:
        """The entries of which the word, folded to `key`, is a form."""
        skeleton = skeleton_of(key)
        candidates: list[Entry] = []
        for length in range(len(skeleton), max(len(skeleton) - _LONGEST_ENDING - 1, 0), -1):
            if skeleton[:length] in self._by_skeleton:
                candidates += self._by_skeleton[skeleton[:length]]
        if not candidates:
            return []
        is_innocent = key in self.vocabulary.innocent
        readings = [
            Reading(entry, entry.forms[key] if has_look_alikes(word) else None, int(key != entry.key))
            for entry in candidates
            if key == entry.key or (key in entry.forms and not is_innocent)
        ]
        if readings or (key == skeleton and key.isascii() and all(e.word.isascii() for e in candidates)):
            return readings
        return self._respelled(word, key, skeleton, candidates)

    def _respelled(self, word: str, key: str, skeleton: str, candidates: list[Entry]) -> list[Reading]:
        if not _TRIPLED.search(key) and self.vocabulary.knows(key):
            return []
        readings = []
        for entry in candidates:
            for form_key, form_skeleton in entry.skeletons.items():
                if (
                    form_skeleton == skeleton
                    and len(form := entry.forms[form_key]) > 2
                    and (form_key == entry.key or form_key not in self.vocabulary.innocent)
                    and (_stretches(bare(word), bare(form)) or _stretches(key, form_key))
                ):
                    readings.append(Reading(entry, form, int(form_key != entry.key)))
                    break
        return readings

    def masked(self, pattern: str) -> list[Reading]:
        """The terms with a form that fits a folded word in which each star hides one letter."""
        if not self._stems:
            return []
        readings = []
        for entries in self._stems.values(pattern, MASK, ahocorasick.MATCH_AT_MOST_PREFIX):
            for entry in entries:
                for key, form in entry.forms.items():
                    if len(pattern) not in (len(key), len(form)) or key in self.vocabulary.innocent:
                        continue
                    if _fits(pattern, key) or _fits(pattern, form):
                        readings.append(Reading(entry, form, int(key != entry.key)))
                        break
        return readings

    def holds_stem(self, key: str) -> bool:
        return bool(self._free_stems) and any(self._free_stems.iter(key))

    def stems_in(self, key: str) -> list[tuple[int, int, Entry]]:
        """Every place in a folded word where a term's stem occurs."""
        return [
            (last + 1 - length, last + 1, entry)
            for last, (length, entries) in (self._free_stems.iter(key) if self._free_stems else ())
            for entry in entries
        ]


def _fits(pattern: str, form: str) -> bool:
    return len(pattern) == len(form) and all(
        seen in (MASK, bare(letter)) for seen, letter in zip(pattern, form, strict=True)
    )
