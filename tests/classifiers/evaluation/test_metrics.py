import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from classifiers.evaluation.bootstrap import paired_difference
from classifiers.evaluation.metrics import macro_f1, measure
from classifiers.values import ModelError

posts = st.lists(st.tuples(st.booleans(), st.integers(0, 20).map(lambda n: n / 20)), min_size=1, max_size=40)


@given(posts)
@settings(derandomize=True, max_examples=30, deadline=None)
def test_figures_equal_scikit_learns(rows):
    truth, scores = map(np.array, zip(*rows, strict=True))
    flagged = scores >= 0.5
    found = measure(truth, flagged, scores)
    expected = reference.precision_recall_fscore_support(truth, flagged, labels=[0, 1], zero_division=0)
    ours = [(each.precision.value, each.recall.value, each.f1.value, each.posts) for each in found.classes]
    assert np.allclose(np.transpose(ours), expected)
    assert found.macro_f1.value == pytest.approx(reference.f1_score(truth, flagged, average="macro"))
    if len(set(truth)) == 2:
        assert found.auc.value == pytest.approx(reference.roc_auc_score(truth, scores))
    else:
        assert found.auc is None


def test_the_hitachi_papers_confusion_matrix_gives_its_table():
    found = measure([0] * 2807 + [1] * 1080, [0] * 2501 + [1] * (306 + 1080))
    assert found.confusion == [[2501, 306], [0, 1080]]
    assert found.macro_f1.value == pytest.approx(0.90913, abs=1e-5)
    assert found.macro_precision.value == pytest.approx(0.8896, abs=1e-4)
    assert found.macro_recall.value == pytest.approx(0.9454, abs=1e-4)
    assert found.harmonic_f1.value == pytest.approx(2 * 0.8896 * 0.9454 / (0.8896 + 0.9454), abs=1e-4)
    assert found.majority_macro_f1 == pytest.approx(0.4193, abs=1e-4)


def test_calibration_error_is_the_mean_gap_per_post():
    truth = [1, 0, 0, 0, 1, 1]
    scores = [0.25, 0.25, 0.25, 0.25, 0.7, 1.0]
    assert measure(truth, np.array(scores) > 0.5, scores).calibration_error == pytest.approx(0.3 / 6)


def test_intervals_match_a_bootstrap_of_single_posts():
    random = np.random.default_rng(1)
    truth = random.random(600) < 0.3
    scores = np.clip(0.3 + 0.3 * truth + random.normal(0, 0.2, 600), 0, 1)
    found = measure(truth, scores > 0.5, scores)
    draws = random.integers(0, 600, (400, 600))
    f1s = [macro_f1(truth[rows], scores[rows] > 0.5) for rows in draws]
    areas = [reference.roc_auc_score(truth[rows], scores[rows]) for rows in draws]
    assert found.macro_f1[1:] == pytest.approx(np.percentile(f1s, [2.5, 97.5]), abs=0.008)
    assert found.auc[1:] == pytest.approx(np.percentile(areas, [2.5, 97.5]), abs=0.008)


def test_pairing_detects_a_small_steady_gain():
    truth = np.arange(400) % 2 == 0
    worse, better = truth ^ (np.arange(400) < 90), truth ^ (np.arange(400) < 80)
    assert measure(truth, better).macro_f1.low < measure(truth, worse).macro_f1.value
    assert paired_difference(truth, better, worse).low > 0
    assert paired_difference(truth, better, better) == (0, 0, 0)


def test_no_posts_is_an_error():
    with pytest.raises(ModelError, match="no labelled posts"):
        measure([], [])
