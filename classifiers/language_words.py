"""Words that tell English and German posts apart."""

from collections.abc import Collection
from functools import cache

from lexicon.starter import starter_terms
from lexicon.vocabulary import vocabulary

_ENGLISH = """the and you that this with are they have not she his your for what about just like but from
would should their them it it's i'm don't can't ain't you're who how why when there been were our people
because get got know think these those some out my all oh hell yes please way say said going right shit ass
bitch bitches fuck fucking fucked hoes nigga lmao aint dont yall thats gonna"""
_GERMAN = """und nicht ist ich das ein eine einen auch auf sich sind wir ihr für von mit dem zu wird noch nur
aber oder wenn schon sie bist mich dich dein deine mein meine kein keine sehr haben werden über jetzt euch
nichts doch wieder immer dass sein zum zur wie wer warum wieso genau denn mir dir uns habe hast kann muss gibt
mehr heute danke bitte nein ganz viel nach vom blöde blöder dumme raus"""

# Frequent in one language and rare in all others that are written in Latin letters.
COMMON_WORDS = {"en": frozenset(_ENGLISH.split()), "de": frozenset(_GERMAN.split())}
# Other languages have these too, so they count only once it is down to English or German.
SHARED_WORDS = {
    "en": frozenset({"i", "a", "u", "ur", "is", "to", "of", "go", "me", "we", "he", "no", "do", "be", "on"}),
    "de": frozenset({"du", "der", "das", "den", "es", "er", "ja", "wo", "da", "als", "alles", "gut", "mal"}),
}

# The frequency lists end at 3, which is once in a million words.
_UNKNOWN_ZIPF = 2.0


def rarity(words: Collection[str], language: str) -> float:
    """Minus the log of the chance of these words in a language. They are in lower case and spelled out."""
    zipf = vocabulary(language).zipf
    return sum(9 - zipf.get(word, _UNKNOWN_ZIPF) for word in words)


@cache
def own_insults(language: str) -> frozenset[str]:
    """Strong terms of only this language. A post of one insult must reach the model that knows it."""
    other = {term.text.lower() for term in starter_terms("de" if language == "en" else "en")}
    return frozenset(term.text.lower() for term in starter_terms(language) if term.score >= 0.5) - other
