from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.values import Assessment
from classifiers.windows import assess_in_windows, merge_spans, windows


@settings(derandomize=True, max_examples=200)
@given(st.text("ab \n", max_size=200), st.integers(3, 12))
def test_windows_are_short_and_cover_the_text(text, size):
    pieces = [text[start:end].split() for start, end in windows(text, size)]
    assert all(len(piece) <= size for piece in pieces)
    covered = {at for start, end in windows(text, size) for at in range(start, end)}
    assert covered >= set(range(len(text) - len(text.lstrip()), len(text.rstrip())))


def test_a_run_without_spaces_is_split_too():
    assert max(end - start for start, end in windows("x" * 10_000, 5)) == 500


def test_the_worst_window_decides_and_spans_return_to_the_whole_text():
    def assess(pieces):
        return [
            Assessment(0.9, True, "insult", ((at, at + 3),), {"threat": 0.1})
            if (at := piece.find("bad")) >= 0
            else Assessment(0.1, False, None, ((0, 1),), {"threat": 0.3})
            for piece in pieces
        ]

    text = "fine " * 50 + "bad " + "fine " * 50
    short, long = assess_in_windows(["fine", text], assess, 9)
    assert not short.flagged
    assert long == Assessment(0.9, True, "insult", ((250, 253),), {"threat": 0.3})


def test_spans_that_touch_are_merged():
    assert merge_spans([(8, 9), (0, 3), (1, 2), (3, 5)]) == ((0, 5), (8, 9))
