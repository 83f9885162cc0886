"""The word forms of a term, by each language's regular endings."""

import re

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|.{3,}[^aeiou])[aeiou][bcdgkmnprtz]")
_LAST_BACK_VOWEL = re.compile(r"(?<![aeiou])(au|[aou])(?=[^aeiouäöü]*$)")
_ADJECTIVE = ("e", "en", "er", "es", "em")
_COMPARED = tuple(degree + ending for degree in ("er", "st", "est") for ending in _ADJECTIVE)

# Each stem with the endings that it takes.
Paradigm = list[tuple[str, tuple[str, ...]]]


def _english(word: str) -> Paradigm:
    if word.endswith("e"):
        return [(word, ("", "s", "d", "r", "rs", "st", "z")), (word[:-1], ("ing",) if len(word) > 3 else ())]
    if word.endswith("y") and word[-2] not in "aeiou":
        return [(word, ("", "s", "ing")), (word[:-1], ("ies", "ied", "ier", "iest"))]
    plural = ("es",) if word.endswith(("s", "x", "z", "ch", "sh")) else ("s", "z")
    if word.endswith("o"):
        return [(word, ("", "s", "es"))]
    endings: tuple[str, ...] = ("ed", "ing", "in", "er", "ers", "est", "y", "ies")
    if _SHORT_SYLLABLE.fullmatch(word):
        doubled = tuple(word[-1] + ending for ending in endings)
        endings = doubled + endings if len(word) > 4 else doubled
    return [(word, ("", *plural, *endings, *(("ic", "ly") if len(word) > 4 else ())))]


def _german(word: str) -> Paradigm:
    if word.endswith("e"):
        clipped = [(word[:-1], ("",))] if len(word) > 6 else []
        return [(word, ("", "n", "r", "s", "m")), *clipped]
    if word.endswith("en") and len(word) > 5:
        stem = word[:-2]
        verb = ("e", "t", "st", "te", "ten", "et", "est", "end", "ende", "enden", "ender", "endes")
        return [
            (word, ("", "s", *_ADJECTIVE)),
            (stem, verb),
            ("ge" + stem, ("t", "et", "te", "ten", "ter", "tes")),
        ]
    endings = ("", "s", "in", "innen", *_ADJECTIVE, *_COMPARED)
    if word.endswith(("el", "er")):
        endings += ("n",)
    if len(word) > 4:
        endings += ("isch", *("isch" + ending for ending in _ADJECTIVE))
    mutated = _LAST_BACK_VOWEL.sub(lambda v: {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}[v[0]], word)
    if mutated == word:
        return [(word, endings)]
    return [(word, endings), (mutated, ("e", "en", "er", "ern", *_COMPARED))]


def paradigm(word: str, language: str) -> Paradigm:
    """The stems and endings of a lower-case word. The word itself comes first."""
    if len(word) < 3 or not word.isalpha():
        return [(word, ("",))]
    stems = _german(word) if language == "de" else _english(word)
    return [(stem, endings) for stem, endings in stems if endings]
