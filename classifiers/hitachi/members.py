"""Quick models that err in different ways, to seat on a committee."""

from collections.abc import Sequence
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from classifiers.base import TextClassifier
from classifiers.recipes import check_examples
from classifiers.values import Assessment, Example

# Emoji and punctuation are tokens too, so that no text is without features.
_TOKENS = r"\w+|\S"


class PipelineClassifier(TextClassifier):
    """A scikit-learn pipeline from texts to probabilities."""

    def __init__(self, pipeline: BaseEstimator) -> None:
        self.pipeline = pipeline

    def fit(self, texts: Sequence[str], y: ArrayLike, categories: Sequence[str | None] | None = None) -> Self:
        self.pipeline_ = clone(self.pipeline).fit(texts, y)
        return self

    def assess(self, texts: Sequence[str], explain: bool = False) -> list[Assessment]:
        scores = self.pipeline_.predict_proba(texts)[:, 1].tolist() if len(texts) else []
        return [Assessment(score, score >= self.threshold_) for score in scores]


def word_regression() -> PipelineClassifier:
    words = TfidfVectorizer(token_pattern=_TOKENS, sublinear_tf=True)
    regression = LogisticRegression(C=4, class_weight="balanced", solver="liblinear", random_state=0)
    return PipelineClassifier(make_pipeline(words, regression))


def character_svm() -> PipelineClassifier:
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    svm = SGDClassifier(loss="modified_huber", alpha=2e-4, class_weight="balanced", random_state=0)
    return PipelineClassifier(make_pipeline(characters, svm))


def naive_bayes() -> PipelineClassifier:
    words = CountVectorizer(token_pattern=_TOKENS, binary=True)
    return PipelineClassifier(make_pipeline(words, MultinomialNB(fit_prior=False)))


def train_members(examples: Sequence[Example]) -> list[TextClassifier]:
    """Three members trained on a labelled seed set, as SOLID's were on OLID."""
    check_examples(examples)
    texts, y = [each.text for each in examples], [each.offensive for each in examples]
    return [make().fit(texts, y) for make in (naive_bayes, word_regression, character_svm)]
