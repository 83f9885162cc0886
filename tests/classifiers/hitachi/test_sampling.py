import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.hitachi.committee import pool_scores
from classifiers.hitachi.sampling import Pool, sample
from classifiers.hitachi.search import search_bounds
from classifiers.hitachi.values import PAPER_BOUNDS, Bounds, NoisyRow
from classifiers.values import Example, ModelError
from tests.tiny_bert import EXAMPLES

hundredths = st.integers(0, 100).map(lambda number: number / 100)
CLEAN = [Example(f"clean {number}", number < 6) for number in range(11)]


@given(st.lists(st.tuples(st.text(max_size=5), hundredths, hundredths), max_size=60))
@settings(derandomize=True, deadline=None, max_examples=50)
def test_a_sample_is_the_largest_balanced_part_of_the_kept_and_the_clean_rows(drawn):
    rows = [NoisyRow(f"{number}:{text}", *figures) for number, (text, *figures) in enumerate(drawn)]
    allowed = {row.text: row.average >= 0.5 for row in rows if 0.1 <= row.std <= 0.6}
    allowed |= {example.text: example.offensive for example in CLEAN}
    texts, y = sample(iter(rows), Bounds(0.1, 0.6), CLEAN)
    smaller_class = min(list(allowed.values()).count(label) for label in (True, False))
    assert len(set(texts)) == len(y) == 2 * y.sum() == 2 * smaller_class
    assert [allowed[text] for text in texts] == y.tolist()


def test_the_papers_bounds_include_both_ends():
    deviations = [0.09, 0.1, 0.15, 0.2, 0.21] * 4
    texts, _ = sample(NoisyRow(str(std), average, std) for std in deviations for average in (0.2, 0.8))
    assert set(texts) == {"0.1", "0.15", "0.2"}


def test_texts_do_not_stay_in_memory():
    tracemalloc.start()
    drawn = sample(NoisyRow(f"{number:2000}", number % 2, 0.15) for number in range(10_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(drawn.texts) == 10_000
    assert peak < 2_000_000


@pytest.mark.parametrize(
    ("row", "bounds", "cause"),
    [
        (NoisyRow("a", 0.9, 0.4), PAPER_BOUNDS, r"std in \[0.1, 0.2\].* 0 offensive"),
        (NoisyRow("a", 90, 0.1), PAPER_BOUNDS, "average 90 .* from 0 to 1"),
        (NoisyRow("a", 0.9, float("nan")), PAPER_BOUNDS, "std nan"),
        (NoisyRow("a", 0.9, 0.1), Bounds(0.3, 0.1), "lower one first"),
    ],
)
def test_bad_input_names_the_cause(row, bounds, cause):
    with pytest.raises(ModelError, match=cause):
        sample([row] * 20, bounds)


def test_the_search_leaves_bounds_that_hold_wrong_labels():
    right = [NoisyRow(each.text, each.offensive, 0.03) for each in EXAMPLES]
    wrong = [NoisyRow(each.text, not each.offensive, 0.15) for each in EXAMPLES * 2]
    trials = search_bounds(Pool(right + wrong), EXAMPLES)
    assert (trials[0].bounds, trials[0].macro_f1) == ((0.03, 0.03), 1)
    assert [trial.macro_f1 for trial in trials if trial.bounds == PAPER_BOUNDS] == [0]


def test_a_committee_gives_mean_and_deviation():
    (row,) = pool_scores(["a"], [[0.2], [0.6]])
    assert (row.average, row.std) == pytest.approx((0.4, 0.2))
    with pytest.raises(ModelError, match="two different models"):
        pool_scores(["a"], [[0.2]])
