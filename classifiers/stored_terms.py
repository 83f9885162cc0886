"""The lexicon inside a model. A model keeps the terms it was trained with, whatever the lists become."""

import json
from dataclasses import astuple
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lexicon.matcher import Matcher
from lexicon.starter import starter_terms
from lexicon.terms import Term


def training_terms(language: str) -> tuple[Term, ...]:
    return tuple(starter_terms(language))


@lru_cache(maxsize=8)
def shared_matcher(terms: tuple[Term, ...], language: str) -> Matcher:
    """One matcher for all models with these terms, such as the folds of a cross-validation."""
    return Matcher(terms, language)


def pack_terms(terms: tuple[Term, ...]) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps([astuple(term) for term in terms]).encode(), np.uint8)


def unpack_terms(packed: NDArray[np.uint8]) -> tuple[Term, ...]:
    rows = json.loads(packed.tobytes())
    return tuple(
        Term(text, score, mode, tuple(exceptions), flag) for text, score, mode, exceptions, flag in rows
    )
