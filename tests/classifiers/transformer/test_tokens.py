import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.transformer.hub import fetch
from classifiers.transformer.tokens import WINDOW_TOKENS, Tokenizer, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@anna @bob look!!! https://example.org/x", "@ look !"),
        ("#LockHerUp #MAGA2020 #grüneIdioten", "Lock Her Up Maga 2020 grüne Idioten"),
        ("MERKEL und die CDU", "Merkel und die CDU"),
        ("ｉｄｉｏｔ very very f**k", "idiot very very f * * k"),
        ("salt &amp; pepper |LBR| amp", "salt & pepper amp"),
        ("cut \ud83d", "cut"),
    ],
)
def test_words(text, words):
    assert " ".join(word.text for word in split_words(text)) == words


@settings(derandomize=True, max_examples=60, deadline=None)
@given(text=st.text("ab .,#@😂", max_size=12), repeats=st.integers(1, 200))
def test_windows_fit_the_encoder_and_miss_no_word(tiny_bert, text, repeats):
    windows = Tokenizer(fetch(tiny_bert)).windows(text * repeats)
    assert all(len(window.ids) == len(window.words) <= WINDOW_TOKENS + 2 for window in windows)
    assert {word for window in windows for word in window.words if word} == set(split_words(text * repeats))
