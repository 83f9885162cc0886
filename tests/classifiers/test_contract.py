"""What every classifier must do. A new one adds a line to UNTRAINED."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from classifiers.cascade.model import CascadeClassifier
from classifiers.fast.model import FastClassifier
from classifiers.haua.model import HauaClassifier
from classifiers.hitachi.model import HitachiClassifier
from classifiers.storage import KINDS, load_model, save_model
from classifiers.word_list import WordListClassifier
from lexicon.terms import Term
from tests.toy_posts import INSULTS, toy_columns

# Each takes pytest's `request`, for fixtures.
UNTRAINED = {
    "cascade": lambda request: CascadeClassifier("en", encoder=request.getfixturevalue("tiny_bert")),
    "fast": lambda request: FastClassifier("en"),
    "haua": lambda request: HauaClassifier("en"),
    "hitachi": lambda request: HitachiClassifier(FastClassifier("en"), ["rareword"]),
    "word_list": lambda request: WordListClassifier([Term(word) for word in INSULTS]),
}
AWKWARD = [
    "",
    " ",
    "😂",
    "cut \ud83d",
    "nul\x00byte",
    "İİİ grumblewort",
    "x" * 3000,
    "@bob https://example.org",
]
TEXTS, LABELS, _ = toy_columns(30, seed=1)


@pytest.fixture(scope="module", params=list(UNTRAINED))
def model(request):
    untrained = UNTRAINED[request.param](request)
    assert untrained.fit(*toy_columns()) is untrained
    return untrained


def test_it_learns(model):
    assert model.score(TEXTS, LABELS) >= 0.9


def test_probabilities_and_verdicts_agree_with_assessments(model):
    assessments = model.assess(TEXTS)
    probabilities = model.predict_proba(TEXTS)
    assert np.allclose(probabilities.sum(axis=1), 1)
    assert probabilities[:, 1].tolist() == [each.score for each in assessments]
    assert model.predict(TEXTS).tolist() == [each.flagged for each in assessments]


def test_no_texts_give_no_assessments(model):
    assert model.assess([]) == []
    assert model.predict_proba([]).shape == (0, 2)


def test_any_text_gets_a_probability_and_spans_inside_it(model):
    for text, assessment in zip(AWKWARD, model.assess(AWKWARD, explain=True), strict=True):
        assert 0 <= assessment.score <= 1
        assert type(assessment.score) is float
        assert type(assessment.flagged) is bool
        assert all(0 <= start < end <= len(text) for start, end in assessment.spans)


def test_a_score_does_not_depend_on_the_batch_or_on_explaining(model):
    texts = TEXTS[:6] + AWKWARD
    alone = [model.assess([text], explain=True)[0].score for text in texts]
    assert model.predict_proba(texts)[:, 1] == pytest.approx(alone, abs=1e-5)


def test_the_end_of_a_long_post_is_read(model):
    polite = "we saw a little blue house in the garden today " * 80
    plain, rude = model.assess([polite, polite + "grumblewort " * 3])
    assert rude.score > plain.score


def test_a_clone_trains_to_the_same_model(model):
    again = clone(model).fit(*toy_columns())
    assert again.predict_proba(TEXTS) == pytest.approx(model.predict_proba(TEXTS), abs=1e-5)


def test_scikit_learn_can_cross_validate_it(model):
    texts, labels, _ = toy_columns()
    assert cross_val_score(model, np.array(texts), np.array(labels, int), cv=2).mean() >= 0.8


def test_saving_changes_nothing(model, tmp_path):
    if f"{type(model).__module__}:{type(model).__name__}" not in KINDS.values():
        pytest.skip("has no trained state")
    save_model(model, tmp_path / "model")
    assert load_model(tmp_path / "model").assess(TEXTS, explain=True) == model.assess(TEXTS, explain=True)
