"""Recognises words that would flag harmless posts: everyday words and neutral names of groups."""

from functools import cache

from lexicon.index import Entry
from lexicon.normalise import fold
from lexicon.phrases import term_words
from lexicon.starter import starter_terms
from lexicon.vocabulary import vocabulary, written_words

# About ten uses in a million words.
EVERYDAY_ZIPF = 4.0


@cache
def _group_names(language: str) -> frozenset[str]:
    names = written_words(language, "identity")
    return frozenset(form for name in names for form in Entry(name, "forms", language).forms)


@cache
def _known_offensive(language: str) -> frozenset[str]:
    """Frequent does not mean harmless: `shit` is as common as `table`."""
    terms = [term for term in starter_terms(language) if term.score >= 0.5]
    return frozenset(form for term in terms for form in Entry(term.text, term.mode, language).forms)


def is_identity_word(text: str, language: str) -> bool:
    words = term_words(text)
    return bool(words) and all(fold(word) in _group_names(language) for word in words)


def is_everyday_word(text: str, language: str) -> bool:
    key = " ".join(map(fold, term_words(text)))
    if key in _known_offensive(language):
        return False
    return (len(key) < 3 and key.isalnum()) or vocabulary(language).zipf.get(key, 0) >= EVERYDAY_ZIPF
