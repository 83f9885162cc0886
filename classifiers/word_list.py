"""The model named `lexicon`: a text's score comes from its hits alone."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from numpy.typing import ArrayLike

from classifiers.base import TextClassifier
from classifiers.values import Assessment
from lexicon.matcher import Matcher
from lexicon.starter import starter_terms
from lexicon.terms import Term, combined_score


class WordListClassifier(TextClassifier):
    """Needs no training. Without `terms` it uses the language's starter lexicon."""

    def __init__(self, terms: Sequence[Term] | None = None, language: str = "en") -> None:
        self.terms = terms
        self.language = language

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(starter_terms(self.language) if self.terms is None else self.terms, self.language)

    def set_params(self, **params: Any) -> Self:
        self.__dict__.pop("_matcher", None)
        return super().set_params(**params)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        assessments = []
        for hits in self._matcher.find_all(list(texts)):
            score = combined_score(hits)
            spans = tuple((hit.start, hit.end) for hit in hits if hit.score) if explain else ()
            assessments.append(Assessment(score, score >= self.threshold_, spans=spans))
        return assessments
