"""Post-processing (section 4.3): a post that contains a listed word is offensive, whatever the model says."""

from collections.abc import Sequence
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import clone

from classifiers.base import TextClassifier
from classifiers.hitachi.rare_terms import substring_matcher
from classifiers.storage import ModelState
from classifiers.values import Assessment
from classifiers.windows import merge_spans


class HitachiClassifier(TextClassifier):
    """Any `model`, overridden by `words`, which also match inside other words."""

    def __init__(self, model: TextClassifier, words: Sequence[str] = (), language: str = "en") -> None:
        self.model = model
        self.words = words
        self.language = language

    @classmethod
    def around(cls, trained: TextClassifier, words: Sequence[str], language: str) -> Self:
        """Post-process a model that is already trained."""
        return cls(trained, words, language)._use(trained)

    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        return self._use(clone(self.model).fit(texts, y, categories))

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        assessments = self.model_.assess(texts, explain)
        return [self._override(each, text, explain) for each, text in zip(assessments, texts, strict=True)]

    def to_state(self) -> ModelState:
        return ModelState(
            {"words": list(self.words), "language": self.language}, parts={"model": self.model_}
        )

    @classmethod
    def from_state(cls, state: ModelState) -> Self:
        return cls.around(state.parts["model"], state.settings["words"], state.settings["language"])

    def _use(self, trained: TextClassifier) -> Self:
        self.model_, self.threshold_ = trained, trained.threshold_
        self.matcher_ = substring_matcher(self.words, self.language)
        return self

    def _override(self, assessment: Assessment, text: str, explain: bool) -> Assessment:
        hits = self.matcher_.find(text)
        if not hits:
            return assessment
        spans = merge_spans([*assessment.spans, *((hit.start, hit.end) for hit in hits)]) if explain else ()
        # Just enough to flag: a word alone is no ground for the certainty at which a site may act unseen.
        return assessment._replace(score=max(assessment.score, self.threshold_), flagged=True, spans=spans)
