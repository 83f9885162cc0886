import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.fast.features import CATEGORY, HIT_COLUMNS, OFFENCE, Features
from classifiers.fast.ngrams import Ngrams
from lexicon.matcher import Matcher
from lexicon.terms import Term

MATCHER = Matcher([Term("idiot", 0.8)], "en")
WEIGHTS = np.random.default_rng(0).normal(size=(OFFENCE.buckets + HIT_COLUMNS, 1)).astype(np.float32)
PIECES = st.sampled_from(
    [" ", "\n", "a", "Bc", "idiot", "@", "http://", "URL", "!", "😂", "İ", "Σ", "\ud83d"]
)
TEXTS = st.lists(st.lists(PIECES, max_size=8).map("".join), min_size=1, max_size=5)


def margins(*texts):
    return Features(texts, MATCHER).dot(OFFENCE, WEIGHTS)[:, 0].tolist()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(TEXTS)
def test_a_text_reads_exactly_the_same_in_any_batch(texts):
    assert margins(*texts) == [margins(text)[0] for text in texts]


@pytest.mark.parametrize("view", [OFFENCE, CATEGORY])
def test_scoring_and_training_see_the_same_features(view):
    features = Features(["You idiot, you idiot!", "", "long " * 200], MATCHER)
    weights = WEIGHTS[-view.buckets - HIT_COLUMNS :]
    assert features.dot(view, weights) == pytest.approx(features.matrix(view) @ weights, abs=1e-3)


@pytest.mark.parametrize(
    "text", ["  YOU\n idiot ", "@bob you idiot https://t.co/x", "you #idiot URL", "you 1d10t"]
)
def test_case_spacing_mentions_links_and_disguises_change_nothing(text):
    assert margins(text) == margins("you idiot")


def test_tokens_are_found_in_their_own_text():
    ngrams = Ngrams(["@bob  İst gut!", "", "a😂"])
    assert ngrams.token_ranges().tolist() == [[6, 9], [10, 13], [13, 14], [0, 1], [1, 2]]


def test_hashes_stay_as_stored_models_know_them():
    ngrams = Ngrams(["Grüße, you"])
    assert [int(block.buckets.sum()) for block in ngrams.characters + ngrams.words] == [
        4154440,
        3810112,
        3731765,
        702163,
        852165,
    ]
