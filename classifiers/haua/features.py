"""The binary features of the paper's section 5, each named `group:value`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifiers.haua.polarity import is_negative
from lexicon.matcher import Matcher

CHARACTER_GROUPS = {"c1": 1, "c3": 3, "c5": 5}
WORD_GROUPS = {"w1": 1, "w2": 2, "w3": 3}
LEXICON_GROUPS = ("offensive_word", "offensive_words", "offensive_score")
GROUPS = (*CHARACTER_GROUPS, *WORD_GROUPS, "upper_case", "exclamations", *LEXICON_GROUPS, "polarity")
WORD = re.compile(r"\w+|[^\w\s]")


def extract(
    texts: Sequence[str], groups: Collection[str], matcher: Matcher, polarity: NDArray[np.float16]
) -> Iterator[list[str]]:
    """The distinct features of each text."""
    for text, negative in zip(texts, is_negative(texts, polarity) if len(texts) else (), strict=True):
        scores = [hit.score for hit in matcher.find(text) if hit.score]
        marks = {
            "upper_case": sum(map(str.isupper, text)) > 0.4 * len(text),
            "exclamations": text.count("!") >= 2,
            "offensive_word": len(scores) >= 1,
            "offensive_words": len(scores) >= 2,
            "polarity": negative,
        }
        features = [f"{group}:" for group, present in marks.items() if present and group in groups]
        if "offensive_score" in groups:
            features += [f"offensive_score:{25 * round(4 * score)}" for score in scores]
        yield list(dict.fromkeys(features + ngrams(text, groups)))


def ngrams(text: str, groups: Collection[str]) -> list[str]:
    text = text.lower()
    words = WORD.findall(text)
    features = []
    for group in groups:
        if size := CHARACTER_GROUPS.get(group):
            features += [f"{group}:{text[at : at + size]}" for at in range(len(text) - size + 1)]
        elif size := WORD_GROUPS.get(group):
            features += [f"{group}:{' '.join(words[at : at + size])}" for at in range(len(words) - size + 1)]
    return features


def group_of(feature: str) -> str:
    return feature.partition(":")[0]


def learn_vocabulary(rows: Iterable[list[str]]) -> dict[str, int]:
    names = dict.fromkeys(feature for row in rows for feature in row)
    return {name: column for column, name in enumerate(names)}


def to_matrix(rows: Iterable[list[str]], vocabulary: dict[str, int]) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += sorted(column for column in map(vocabulary.get, row) if column is not None)
        ends.append(len(columns))
    parts = (np.ones(len(columns)), np.array(columns, np.int32), np.array(ends, np.int32))
    return sparse.csr_array(parts, shape=(len(ends) - 1, len(vocabulary)))
