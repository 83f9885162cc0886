"""Finds words that are spaced out, such as `A r s c h` and `i.d.i.o.t`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexicon.compounds import Compound
from lexicon.index import Reading
from lexicon.normalise import fold
from lexicon.reader import Reader, Word, without_leet

_LETTER = r"(?:[^\W_]|[@$€!])"
_GAP = r"[ \t\r\n\xa0\u2000-\u200a\u3000.,:_*/|+~·•-]"
# Much quicker than the full pattern, and true of every run.
MAY_BE_SPACED = re.compile(rf"{_GAP}[\w@$€!]{_GAP}{{1,3}}[\w@$€!](?![^\W_])")
_ALONE = r"(?![^\W_]|['’]\w|\*+[^\W_]{2})"
_RUN = re.compile(rf"(?<![^\W_])(?<!\w['’]){_LETTER}(?:{_GAP}{{1,3}}{_LETTER}{_ALONE}){{2,}}")
# A longer run is a sentence, in which each term is marked by itself.
_LONGEST_WORD = 30
_LETTERS = re.compile(_LETTER)


def spaced_words(text: str, reader: Reader) -> Iterator[Word]:
    for run in _RUN.finditer(text):
        places = [letter.start() for letter in _LETTERS.finditer(text, run.start(), run.end())]
        while places and text[places[-1]] == "!":
            places.pop()
        groups = _between_wide_gaps(places)
        found = [word for group in groups for word in _read(text, group, reader)]
        yield from found if found or len(groups) == 1 else _read(text, places, reader)


def _between_wide_gaps(places: list[int]) -> list[list[int]]:
    steps = [after - before for before, after in pairwise(places)]
    narrowest = min(steps, default=0)
    groups = [places[:1]]
    for place, step in zip(places[1:], steps, strict=True):
        if step > narrowest:
            groups.append([])
        groups[-1].append(place)
    return groups


def _read(text: str, places: list[int], reader: Reader) -> Iterator[Word]:
    joined = "".join(text[place] for place in places)
    if len(joined) < 2 or (sum(map(str.isalpha, joined)) < 2 and any(map(str.isdigit, joined))):
        return
    read = reader.letters if joined.isalpha() else reader.disguised
    if len(joined) <= _LONGEST_WORD and (readings := read(joined)):
        plain = [reading._replace(plain=reading.plain or joined.lower()) for reading in readings]
        yield Word(places[0], places[-1] + 1, plain)
        return
    letters = [fold(letter) for letter in without_leet(joined)[0]]
    key = "".join(letters)
    origins = [place for place, letter in zip(places, letters, strict=True) for _ in letter]
    for start, end, entry in Compound(key, reader.index, is_sentence=True).terms():
        form = entry.forms[key[start:end]]
        yield Word(origins[start], origins[end - 1] + 1, [Reading(entry, form, int(form != entry.word))])
