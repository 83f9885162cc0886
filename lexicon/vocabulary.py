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

        path = wordfreq.available_languages("small").get(self.language)
        # Not `get_frequency_list`, which would keep a second copy.
        bands = list(enumerate(wordfreq.read_cBpack(path))) if path else []
        return {
            word: 9 - centibels / 100
            for centibels, band in reversed(bands)
            for word in spell_out(" ".join(band)).split()
        }

    def knows(self, word: str) -> bool:
        return word in self.innocent or word in self.zipf

    def knows_form(self, word: str) -> bool:
        """Whether the word is a known one, with or without an ending."""
        stems = set(map(word.removesuffix, ("", "s", "n", "e", "en", "er", "es")))
        return not (self.innocent.isdisjoint(stems) and self.zipf.keys().isdisjoint(stems))

    @cached_property
    def parts(self) -> frozenset[str]:
        """The words that can be one part of a compound."""
        least = _LEAST_ZIPF_BY_LENGTH
        return self.insult_parts.union(
            word for word, zipf in self.zipf.items() if len(word) > 2 and zipf > least.get(len(word), 0)
        )


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)
