import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from classifiers import comparison
from classifiers.comparison import Finding, compare, fair_posts, is_held_out, learnt_keys
from classifiers.corpora import is_validation
from classifiers.starter.sentences import written_sentences
from tests.fixtures.learning import slang_examples

LEARNT = "the council has closed our old swimming pool again"
TRUTH = np.arange(200) % 2


def with_errors(count):
    return np.where(np.arange(200) < count, 1 - TRUTH, TRUTH)


def test_a_fifth_is_held_out_with_half_of_the_validation_tenth():
    texts = [example.text for example in slang_examples(5000)]
    assert np.mean(list(map(is_held_out, texts))) == pytest.approx(0.2, abs=0.02)
    assert np.mean([is_held_out(text) for text in texts if is_validation(text)]) == pytest.approx(
        0.5, abs=0.07
    )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abcdefgö", min_size=1), min_size=1).map(" ".join))
def test_copies_fall_on_one_side(text):
    assert is_held_out(text) == is_held_out(f"@someone {text.upper()} &amp; !! https://example.org/x")


def test_posts_without_words_fall_on_both_sides():
    assert {is_held_out(chr(code)) for code in range(0x1F600, 0x1F640)} == {True, False}


@pytest.mark.parametrize(
    "copy", [LEARNT.upper(), f"@bob {LEARNT} lol", LEARNT.replace("old", "new"), LEARNT.replace("old ", "")]
)
def test_a_near_copy_of_a_learnt_text_is_left_out(copy):
    assert fair_posts([copy, "something else altogether"], [learnt_keys(["first", LEARNT])]) == [1]


def test_a_huge_training_set_still_knows_its_texts(monkeypatch):
    monkeypatch.setattr(comparison, "_MOST_WITH_NEAR_KEYS", 1)
    keys = learnt_keys(["first", LEARNT])
    assert (len(keys), fair_posts([LEARNT, "other"], [keys])) == (2, [1])


def test_a_wave_of_copies_counts_once():
    assert fair_posts([f"{LEARNT} {number}" for number in range(9)] + ["other"], []) == [0, 9]


def test_of_the_shipped_models_texts_only_those_they_did_not_train_on_stay():
    lines = [each.line for each in written_sentences("en", 1) if each.line == each.text][:200]
    kept = [lines[place] for place in fair_posts(lines, [])]
    assert kept and all(map(is_validation, kept))


@pytest.mark.parametrize(
    ("new", "old", "finding"),
    [(10, 40, Finding.BETTER), (40, 10, Finding.WORSE), (10, 12, Finding.UNCLEAR), (9, 9, Finding.UNCLEAR)],
)
def test_the_finding_follows_the_paired_interval(new, old, finding):
    found, measures = compare(TRUTH, with_errors(new), with_errors(old))
    scores = [f1_score(TRUTH, with_errors(count), average="macro") for count in (new, old)]
    assert found == finding
    assert measures["macro_f1"].difference.value == pytest.approx(scores[0] - scores[1])


def test_a_perfect_score_on_a_few_posts_is_no_finding():
    assert compare(TRUTH[:30], TRUTH[:30], 1 - TRUTH[:30])[0] == Finding.TOO_FEW
    assert compare([1] * 50, [1] * 50, [0] * 50) == compare([], [], []) == (Finding.TOO_FEW, {})
