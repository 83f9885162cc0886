"""What counts as an ordinary word, so that innocent words are not read as disguises or compounds."""

from functools import cache, cached_property
from importlib.resources import files

from lexicon.normalise import spell_out
from lexicon.starter import LANGUAGES

# Word frequency lists hold many abbreviations, so a short word must be frequent to be part of a longer one.
_LEAST_ZIPF_BY_LENGTH = {3: 4.4, 4: 3.6}


def written_words(language: str, name: str) -> frozenset[str]:
    if language not in LANGUAGES:
        return frozenset()
    lines = (files("lexicon") / "words" / f"{language}_{name}.txt").read_text("utf-8").splitlines()
    return frozenset(spell_out(" ".join(line for line in lines if not line.startswith("#"))).split())


class Vocabulary:
    """All words are in folded spelling."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.innocent = written_words(language, "innocent")
        self.insult_parts = written_words(language, "insult_parts")
        self.short_words = written_words(language, "short_words")

    @cached_property
    def zipf(self) -> dict[str, float]:
        """Words used at least once in a million, each with the log of its uses per billion."""
        import wordfreq  # Slow to import, and many texts never need it.

        if self.language not in wordfreq.available_languages("small"):
            return {}
        bands = list(enumerate(wordfreq.get_frequency_list(self.language, "small")))
        return {
            word: 9 - centibels / 100
            for centibels, band in reversed(bands)
            for word in spell_out(" ".join(band)).split()
        }

    def knows(self, word: str) -> bool:
        return word in self.innocent or word in self.zipf

    def knows_form(self, word: str) -> bool:
        """Whether the word is a known one, with or without an ending."""
        return any(self.knows(word.removesuffix(ending)) for ending in ("", "s", "n", "e", "en", "er", "es"))

    def is_part(self, word: str) -> bool:
        """Whether the word can be one part of a compound."""
        if word in self.insult_parts:
            return True
        return len(word) > 2 and self.zipf.get(word, 0) > _LEAST_ZIPF_BY_LENGTH.get(len(word), 0)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)
