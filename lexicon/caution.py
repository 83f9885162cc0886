"""Recognises words that would flag harmless posts: everyday words and neutral names of groups."""

from functools import cache

from lexicon.index import Entry
from lexicon.normalise import fold
from lexicon.phrases import term_key, term_words
from lexicon.starter import starter_terms
from lexicon.vocabulary import vocabulary, written_words

# The log of a word's uses per billion: 4 is a word like "potato", 5 one like "house".
EVERYDAY_ZIPF = 4.0
COMMONEST_ZIPF = 5.0


@cache
def _group_names(language: str) -> frozenset[str]:
    names = written_words(language, "identity")
    return frozenset(form for name in names for form in Entry(name, "forms", language).forms)


@cache
def _starter_scores(language: str) -> dict[str, float]:
    innocent, scores = vocabulary(language).innocent, {}
    for term in sorted(starter_terms(language), key=lambda term: term.score):
        forms = Entry(term.text, term.mode, language).forms.keys() - innocent
        scores.update(dict.fromkeys([term_key(term.text), *forms], term.score))
    return scores


def starter_score(text: str, language: str) -> float:
    """The highest score of a starter term of which the text is a form; 0 if there is none."""
    return _starter_scores(language).get(term_key(text), 0.0)


def is_identity_word(text: str, language: str) -> bool:
    words = term_words(text)
    return bool(words) and all(fold(word) in _group_names(language) for word in words)


def is_everyday_word(text: str, language: str, score: float | None = None) -> bool:
    """A word that someone gave a score was chosen with more care, so only the commonest of those count."""
    words = term_words(text)
    key = term_key(text)
    # Frequent does not mean harmless: "shit" is as common as "table".
    if starter_score(text, language) >= (0.5 if score is None else 0.25):
        return False
    known = vocabulary(language)
    if len(words) != 1:
        return all(is_everyday_word(word, language, 0) for word in words)
    forms = {key} | (Entry(words[0], "forms", language).forms.keys() - known.innocent)
    limit = EVERYDAY_ZIPF if score is None else COMMONEST_ZIPF
    return (len(key) < 3 and key.isalpha()) or any(known.zipf.get(form, 0) >= limit for form in forms)
