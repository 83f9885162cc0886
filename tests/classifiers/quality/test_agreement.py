from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from classifiers.quality.agreement import krippendorff_alpha, pairwise_kappa
from classifiers.quality.reliability import dawid_skene
from classifiers.quality.values import Vote

# Dawid and Skene 1979, Table 1: each patient's ratings by observer 1 (three times) and observers 2 to 5.
PATIENTS = """1111111 3334334 1122122 2223121 2223222 2223322 1222111 3333433 2222223 2322223 4444444 2223343
1111111 2223212 1211111 1112111 1111111 1111111 2222221 2221322 2222222 2222221 2223222 2212222 1111111
1111111 2322222 1111111 1111111 1121121 1111111 3333233 1111111 2222222 2223232 4334343 2212232 2323233
3333432 1111111 1111111 1212111 2322222 1211111 2222222"""


def votes(*rows):
    """A row for each annotator and a character for each post; a dot is no vote."""
    cells = ((post, person, label) for person, row in enumerate(rows) for post, label in enumerate(row))
    return [Vote(*cell) for cell in cells if cell[2] != "."]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["0100000010", "1110010000"], (0.095, 10, 20)),
        (["aabbdcccedda", "babbbccceddd"], (0.692, 12, 24)),
        (["123321412...", "1233224125.3", ".3332342251.", "12332441251."], (0.743, 11, 40)),
    ],
)
def test_alpha_of_krippendorffs_2011_examples(rows, expected):
    assert krippendorff_alpha(votes(*rows)) == pytest.approx(expected, abs=5e-4)


def test_kappa_of_cohens_1960_example():
    table = {"aa": 88, "ab": 14, "ac": 18, "ba": 10, "bb": 40, "bc": 10, "ca": 2, "cb": 6, "cc": 12}
    rows = ["".join(pair[judge] * count for pair, count in table.items()) for judge in (0, 1)]
    assert pairwise_kappa(votes(*rows)) == [pytest.approx((0, 1, 0.492, 0.7, 200), abs=5e-4)]


@given(st.lists(st.text("ab.", min_size=8, max_size=8), min_size=2, max_size=4))
@settings(derandomize=True, deadline=None, max_examples=40)
def test_kappa_equals_scikit_learns_on_the_shared_posts(rows):
    for first, second, kappa, _, posts in pairwise_kappa(votes(*rows)):
        shared = [pair for pair in zip(rows[first], rows[second], strict=True) if "." not in pair]
        assert posts == len(shared)
        if len({label for pair in shared for label in pair}) == 1:
            assert kappa is None
        else:
            assert kappa == pytest.approx(cohen_kappa_score(*zip(*shared, strict=True)))


@given(st.lists(st.text("abc.", min_size=6, max_size=6), min_size=2, max_size=4))
@settings(derandomize=True, deadline=None, max_examples=40)
def test_alpha_equals_its_definition_over_pairs_of_votes(rows):
    posts = [[label for label in post if label != "."] for post in zip(*rows, strict=True)]
    posts = [post for post in posts if len(post) > 1]
    every = [label for post in posts for label in post]

    def disagreement(labels):
        return sum(first != second for first, second in permutations(labels, 2)) / (len(labels) - 1)

    expected = 1 - sum(map(disagreement, posts)) / disagreement(every) if len(set(every)) > 1 else None
    assert krippendorff_alpha(votes(*rows)).alpha == pytest.approx(expected)


@given(st.lists(st.text("abc.", min_size=6, max_size=6), min_size=2, max_size=4))
@settings(derandomize=True, deadline=None, max_examples=25)
def test_dawid_skene_gives_probabilities_whatever_the_order_of_the_votes(rows):
    found, backwards = dawid_skene(votes(*rows)), dawid_skene(votes(*rows)[::-1])
    for post, belief in found.posts.items():
        assert sum(belief.values()) == pytest.approx(1)
        assert belief == pytest.approx(backwards.posts[post], abs=1e-3)
    assert all(0 < each.accuracy <= 1 for each in found.annotators)


def test_dawid_and_skenes_anaesthetists():
    ratings = [
        Vote(patient, observer, rating)
        for patient, row in enumerate(PATIENTS.split(), start=1)
        for observer, rating in zip("1112345", row, strict=True)
    ]
    found = dawid_skene(ratings, smoothing=0)
    assert found.shares == pytest.approx({"1": 0.40, "2": 0.42, "3": 0.11, "4": 0.07}, abs=0.006)
    first = next(each for each in found.annotators if each.annotator == "1")
    assert first.confusion["1"] == pytest.approx({"1": 0.89, "2": 0.11, "3": 0, "4": 0}, abs=0.006)
    assert first.confusion["4"] == pytest.approx({"1": 0, "2": 0, "3": 0.56, "4": 0.44}, abs=0.006)
    assert (first.votes, found.posts[2]["4"]) == (135, pytest.approx(1))


def test_a_careless_annotator_ranks_last_and_few_votes_are_never_infallible():
    found = dawid_skene(votes("11110000" * 3, "11110000" * 3, "10101010" * 3, "1"))
    accuracy = {each.annotator: each.accuracy for each in found.annotators}
    assert accuracy[0] > 0.9 > accuracy[3] > accuracy[2] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("rows", [[], ["10"], ["1.", ".0"]])
def test_without_shared_posts_there_is_no_figure(rows):
    assert krippendorff_alpha(votes(*rows)) == (None, 0, 0)
    assert pairwise_kappa(votes(*rows)) == dawid_skene(votes(*rows)).annotators == []


def test_a_corrected_vote_counts_once():
    assert krippendorff_alpha([*votes("10", "11"), Vote(1, 1, "0")]) == (1, 2, 4)
