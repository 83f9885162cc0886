"""Proposes terms as in the HaUA paper: from a seed's neighbours, and from words biased towards offence."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from lexicon.normalise import fold, words_of
from lexicon.terms import Term

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

NEIGHBOURS = 100
# The chi-squared value for p = 0.01 with one degree of freedom.
CRITICAL_CHI_SQUARED = 6.635
_FEWEST_POSTS = 3


class Neighbour(NamedTuple):
    text: str
    score: float
    seed: str
    similarity: float


class BiasedWord(NamedTuple):
    text: str
    score: float
    chi_squared: float
    offensive: int
    posts: int


def to_bin(score: float) -> float:
    """The nearest of 0, 0.25, 0.5, 0.75 and 1."""
    return min(max(int(score * 4 + 0.5), 0), 4) / 4


def spellings_in(vectors: "KeyedVectors", seed: str) -> list[str]:
    """Files differ in letter case, and in how they write phrases."""
    spellings = (seed, seed.lower(), seed.capitalize(), fold(seed), seed.lower().replace(" ", "_"))
    return [spelling for spelling in dict.fromkeys(spellings) if spelling in vectors]


def expand(
    seeds: Iterable[Term], vectors: "KeyedVectors", is_wanted: Callable[[str], bool]
) -> list[Neighbour]:
    """The seeds' neighbours, best first. A word near several seeds takes its highest score."""
    best: dict[str, tuple[float, str, float]] = {}
    for seed in seeds:
        for spelling in spellings_in(vectors, seed.text):
            for neighbour, similarity in vectors.most_similar(spelling, topn=NEIGHBOURS):
                word = neighbour.lower().replace("_", " ").lstrip("#")
                if word.replace(" ", "").replace("-", "").isalpha() and len(word) > 2:
                    best[word] = max(
                        best.get(word, (0, "", 0)), (seed.score * similarity, seed.text, similarity)
                    )
    ranked = sorted(best.items(), key=lambda item: item[1], reverse=True)
    return [
        Neighbour(word, to_bin(score), seed, similarity)
        for word, (score, seed, similarity) in ranked
        if to_bin(score) > 0 and is_wanted(word)
    ]


def biased_words(labelled: Iterable[tuple[str, bool]], is_wanted: Callable[[str], bool]) -> list[BiasedWord]:
    """Words that occur in offensive texts more often than chance allows, most biased first."""
    texts = offensive_texts = 0
    posts: Counter[str] = Counter()
    offensive: Counter[str] = Counter()
    for text, is_offensive in labelled:
        words = set(words_of(text))
        texts += 1
        posts.update(words)
        if is_offensive:
            offensive_texts += 1
            offensive.update(words)
    found = []
    for word, count in offensive.items():
        excess = count * texts - posts[word] * offensive_texts
        if excess > 0 and count >= _FEWEST_POSTS:
            margins = posts[word] * (texts - posts[word]) * offensive_texts * (texts - offensive_texts)
            chi_squared = texts * excess**2 / margins
            if chi_squared >= CRITICAL_CHI_SQUARED and is_wanted(word):
                found.append(BiasedWord(word, to_bin(count / posts[word]), chi_squared, count, posts[word]))
    return sorted(found, key=lambda word: (-word.chi_squared, word.text))
