import numpy as np
import pytest

from classifiers.calibration import Calibration, best_threshold, sigmoid


def test_it_recovers_the_true_scaling():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=20_000)
    calibration = Calibration.fit(margins, rng.random(20_000) < sigmoid(2 * margins - 1))
    assert (calibration.slope, calibration.intercept) == pytest.approx((2, -1), abs=0.06)


def test_it_never_reverses_the_ranking():
    assert Calibration.fit([2, 1, -1, -2], [0, 0, 1, 1]).slope > 0


def test_the_threshold_lies_in_the_middle_of_the_gap_between_the_classes():
    assert best_threshold([0.1, 0.3, 0.5, 0.9], [0, 0, 1, 1]) == pytest.approx(0.4, abs=0.01)


def test_extreme_margins_do_not_overflow():
    assert Calibration().probabilities([-1e6, 1e6]).tolist() == [0, 1]
