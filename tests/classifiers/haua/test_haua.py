import numpy as np
import pytest
from scipy import sparse

from classifiers import recipes
from classifiers.evaluation.validation import cross_validate
from classifiers.haua.features import GROUPS, extract, group_of
from classifiers.haua.model import HauaClassifier
from classifiers.haua.polarity import emoji_labels, is_negative, shipped_weights
from classifiers.haua.svm import feature_leanings, resample, select
from classifiers.values import ModelError
from lexicon.matcher import Matcher
from lexicon.terms import Term
from tests.toy_posts import toy_examples

MATCHER = Matcher([Term("Dreck", 0.5), Term("Gesindel", 1.0)], "de")
ALWAYS_NEGATIVE = np.append(np.zeros(len(shipped_weights("de")) - 1), 1)


def features(text, groups):
    return next(extract([text], groups, MATCHER, ALWAYS_NEGATIVE))


def test_the_papers_example():
    assert features("Dreck", ["c3", "c5", "w1"]) == ["c3:dre", "c3:rec", "c3:eck", "c5:dreck", "w1:dreck"]


@pytest.mark.parametrize("group", GROUPS)
def test_each_group_can_be_switched_on_alone(group):
    assert {group_of(name) for name in features("DRECK UND GESINDEL!!", [group])} == {group}


def test_marks_need_their_thresholds():
    assert features("So ein Dreck!", GROUPS[6:-1]) == ["offensive_word:", "offensive_score:50"]


def test_selection_drops_the_most_ambiguous_and_never_a_clear_feature():
    row = sparse.csr_array(np.ones((1, 5)))
    leanings = np.array([0.1, 0.5, 0.0, 0.3, 0.2])
    assert select(row, leanings, 3).indices.tolist() == [1, 3, 4]
    assert select(row, leanings, 1).indices.tolist() == [1, 3]


def test_a_feature_in_every_post_is_ambiguous_whatever_the_class_sizes():
    matrix = sparse.csr_array(np.array([[1, 1, 0], [1, 0, 0], [1, 0, 0]]))
    assert feature_leanings(matrix, np.array([1, 0, 0])).tolist() == [0, 0.5, 0]


@pytest.mark.parametrize(("sampling", "sizes"), [("none", [7, 3]), ("under", [3, 3]), ("over", [7, 7])])
def test_resampling(sampling, sizes):
    y = np.array([0] * 7 + [1] * 3)
    assert np.bincount(y[resample(y, sampling)]).tolist() == sizes


def test_on_shuffled_labels_cross_validation_scores_at_chance():
    # Each text has words of its own, which selection or oversampling before the split would give away.
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("abcdefghijklmnop   "), 80)) for _ in range(400)]
    labels = rng.permutation(np.arange(400) % 3 == 0)
    metrics = cross_validate(HauaClassifier(), texts, labels, folds=4).metrics()
    assert metrics.macro_f1.value < 0.56
    assert metrics.auc.value == pytest.approx(0.5, abs=0.08)


def test_the_features_behind_a_prediction_add_up_to_its_score():
    model = recipes.train("haua", toy_examples(), "en")
    text = "we saw a grumblewort today"
    behind = model.features_behind(text)
    (assessment,) = model.assess([text], explain=True)
    margin = sum(weight for _, weight in behind) + model.svm_.intercept
    assert model.calibration_.probabilities(margin) == pytest.approx(assessment.score)
    assert behind[0][0].partition(":")[2].strip() in "grumblewort"
    assert [text[start:end] for start, end in assessment.spans] == ["grumblewort"]


def test_an_unknown_group_is_named():
    with pytest.raises(ModelError, match="'c4'"):
        recipes.train("haua", toy_examples(), "en", groups=["c4"])


def test_emoji_label_a_text_only_if_they_agree():
    assert emoji_labels(["gut 😍", "mies :(", "beides 😍😡", "nichts", "😍"]) == {
        "gut 😍": False,
        "mies :(": True,
    }


def test_the_shipped_polarity_tells_praise_from_complaint():
    texts = ["sehr schöner Urlaub!", "leider geht das nicht, schade"]
    assert is_negative(texts, shipped_weights("de")).tolist() == [False, True]
