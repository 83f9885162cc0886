from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.matcher import Matcher
from lexicon.starter import starter_terms
from lexicon.terms import Hit, Term

STARTERS = {language: Matcher(starter_terms(language), language) for language in ("en", "de")}
PIECES = ["idiot", "1d10t", "sh*t", "a r s c h", "𝐢", "\u200d", "\u0308", "ß", "İ", "ﬁ", "🚀", "of", "piece"]
TEXTS = st.lists(st.sampled_from([*PIECES, *" \n#*.-_!@$'a1"]) | st.characters(), max_size=25).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=300)

BATCH_WORDS = (
    "1d10t",
    "#KickAss",
    "shut",
    "up!",
    "piece",
    "of",
    "sh*t",
    "class",
    "@bob",
    "\n",
    "i\u200bdiot",
)


def found(text, *terms):
    return [text[hit.start : hit.end] for hit in Matcher(terms, "en").find(text)]


def test_exact_terms_take_no_endings_but_are_still_seen_through_disguises():
    assert found("idiots idiot 1d10t", Term("idiot", mode="exact")) == ["idiot", "1d10t"]


def test_substring_terms_match_inside_any_word():
    assert found("Scunthorpe xcunt", Term("cunt", mode="substring")) == ["Scunthorpe", "xcunt"]


def test_exceptions_are_words_or_phrases():
    term = Term("dick", mode="substring", exceptions=("Moby Dick", "Dickens"))
    assert found("moby  dick by DICKENS, you dickhead", term) == ["dickhead"]


def test_the_closest_term_names_the_hit():
    assert Matcher([Term("fuck", 1), Term("fucker", 0.5)], "en").find("fucker") == [Hit(0, 6, "fucker", 0.5)]


def test_a_longer_phrase_does_not_hide_always_flag():
    matcher = Matcher([Term("shit", always_flag=True), Term("piece of shit", 0.25)], "en")
    assert matcher.find("piece of shit") == [Hit(0, 13, "piece of shit", 0.25, True)]


def test_terms_without_letters_match_nothing():
    assert found("a - b *** ...", Term(""), Term("-"), Term("...")) == []


def test_reveal_respells_only_disguises():
    text = "Du 1D10T, Idioten sind bloed 👨‍👩‍👧 ❤️ Sch**ße 𝐡𝐢 A r s c h ende"
    revealed = Matcher(map(Term, ["idiot", "blöd", "scheiße", "arsch"]), "de").reveal(text)
    assert revealed.text == "Du IDIOT, Idioten sind bloed 👨‍👩‍👧 ❤️ Scheiße hi Arsch ende"
    start = revealed.text.index("Arsch")
    assert text[slice(*revealed.original_span(start, start + 5))] == "A r s c h"
    assert text[slice(*revealed.original_span(start + 6, start + 10))] == "ende"


def test_other_scripts_keep_their_marks():
    text = "नमस्ते привет مَرْحَبًا"
    assert STARTERS["en"].reveal(text).text == text


@pytest.mark.parametrize("filler", ["*", "a ", "f*", "a.", "#a", "\u200b", "ß", "1", "f u c k ", "arsch"])
def test_long_hostile_texts_still_give_the_last_hit(filler):
    text = filler * (20_000 // len(filler)) + " so, idiot"
    for matcher in STARTERS.values():
        assert matcher.find(text)[-1][:2] == (len(text) - 5, len(text))


@seeded
@given(TEXTS, st.sampled_from(["en", "de"]))
def test_hits_are_sorted_apart_and_inside_the_text(text, language):
    revealed = STARTERS[language].reveal(text)
    assert all(0 <= hit.start < hit.end <= len(text) for hit in revealed.hits)
    assert all(first.end <= second.start for first, second in pairwise(revealed.hits))
    for position in range(len(revealed.text)):
        start, end = revealed.original_span(position, position + 1)
        assert 0 <= start < end <= len(text)


@seeded
@given(TEXTS)
def test_no_text_in_front_hides_a_hit_or_shifts_it(text):
    text += " so idiot"
    assert STARTERS["en"].find(text)[-1][:2] == (len(text) - 5, len(text))


@seeded
@given(st.lists(TEXTS, max_size=3), TEXTS, st.sampled_from(["exact", "forms", "substring"]))
def test_any_list_can_be_matched(words, text, mode):
    hits = Matcher([Term(word, mode=mode) for word in words], "de").find(text + " " + " ".join(words))
    assert {hit.term for hit in hits} <= set(words)


def test_a_phrase_does_not_hide_a_term_inside_one_of_its_words():
    assert found("a shithead", Term("shit"), Term("you shithead")) == ["shithead"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.sampled_from(BATCH_WORDS), max_size=6).map(" ".join), max_size=6))
def test_a_batch_gives_each_text_the_hits_it_has_alone(texts):
    terms = [Term("idiot"), Term("shut up"), Term("piece of shit"), Term("ass", mode="exact")]
    assert Matcher(terms, "en").find_all(texts) == [Matcher(terms, "en").find(text) for text in texts]
