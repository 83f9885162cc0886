import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.quality.rates import Judged, Stratum, positive_share, recall


def simple(positives, posts, size=10_000):
    return positive_share([Stratum(size, [Judged(0.01, posts, positives)])])


@pytest.mark.parametrize(("positives", "posts"), [(81, 263), (15, 148), (0, 20), (1, 29), (29, 29)])
def test_a_simple_sample_gets_the_exact_binomial_interval(positives, posts):
    from scipy.stats import binomtest

    exact = binomtest(positives, posts).proportion_ci()
    assert simple(positives, posts) == pytest.approx((positives / posts, exact.low, exact.high, posts))


def test_a_worked_example_with_unequal_chances():
    # 10 posts stand for 1,000 and hold 1 positive; 10 stand for 100 and hold 5: 150 of 1,100.
    missed = positive_share([Stratum(1100, [Judged(0.01, 10, 1), Judged(0.1, 10, 5)])])
    assert missed.value == pytest.approx(150 / 1100)
    # 450 of 500 flagged posts are offensive, so 450 of 600 offensive posts are found.
    assert recall(simple(90, 100), 500, missed, 1100).value == pytest.approx(0.75)


def test_strata_count_by_their_size_and_an_unseen_one_widens_the_interval():
    strata = [Stratum(100, [Judged(1, 100, 100)]), Stratum(300, [Judged(1, 10, 6)])]
    seen, partly = positive_share(strata), positive_share([*strata, Stratum(400, [])])
    assert seen.value == partly.value == pytest.approx(0.7)
    assert (partly.low, partly.high) == pytest.approx((seen.low / 2, seen.high / 2 + 0.5))


def test_nothing_judged_gives_no_estimate():
    assert positive_share([Stratum(100, [Judged(1, 0, 0)])]) is None
    assert recall(simple(0, 5), 10, simple(0, 5), 10) is None


@pytest.mark.parametrize("miss_rates", [(0.002, 0.002), (0.05, 0.01), (0.01, 0.2)])
def test_in_simulation_the_estimates_are_unbiased_and_the_intervals_cover(miss_rates):
    random = np.random.default_rng(1)
    sizes, chances, flagged, true_precision = (30_000, 10_000), (0.005, 0.03), 2000, 0.8
    true_missed = np.average(miss_rates, weights=sizes)
    true_recall = flagged * true_precision / (flagged * true_precision + true_missed * sum(sizes))
    runs = []
    for _ in range(1000):
        drawn = random.binomial(sizes, chances)
        groups = list(map(Judged, chances, drawn, random.binomial(drawn, miss_rates)))
        missed = positive_share([Stratum(sum(sizes), groups)])
        found = recall(simple(random.binomial(200, true_precision), 200), flagged, missed, sum(sizes))
        runs.append(
            (missed.value, missed.low <= true_missed <= missed.high, found.low <= true_recall <= found.high)
        )
    mean, missed_covered, recall_covered = np.mean(runs, axis=0)
    assert mean == pytest.approx(true_missed, rel=0.1)
    assert min(missed_covered, recall_covered) >= 0.94


GROUPS = st.tuples(st.floats(1e-6, 1), st.integers(1, 500), st.integers(0, 500)).map(
    lambda drawn: Judged(drawn[0], drawn[1], min(drawn[1:]))
)
STRATA = st.lists(
    st.builds(Stratum, st.integers(1, 10**6), st.lists(GROUPS, min_size=1, max_size=3)),
    min_size=1,
    max_size=3,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(STRATA, STRATA)
def test_every_estimate_lies_inside_its_interval(flagged, unflagged):
    precision, missed = positive_share(flagged), positive_share(unflagged)
    for estimate in filter(None, [precision, missed, recall(precision, 10, missed, 1000)]):
        assert 0 <= estimate.low <= estimate.value + 1e-12
        assert estimate.value - 1e-12 <= estimate.high <= 1
