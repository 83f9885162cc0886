from collections import Counter, defaultdict

import pytest

from classifiers.starter.sentences import written_sentences
from classifiers.values import CATEGORIES

each_language = pytest.mark.parametrize("language", ["en", "de"])


@each_language
def test_every_sentence_is_filled_and_labelled(language):
    sentences = written_sentences(language)
    assert {s.category for s in sentences if s.offensive} == set(CATEGORIES)
    assert {s.category for s in sentences if not s.offensive} == {None}
    assert [s.text for s in sentences if set("{}[]|") & set(s.text) or not s.kind] == []


@each_language
@pytest.mark.parametrize("fills", [1, 3, 7])
def test_each_label_names_every_group_equally_often(language, fills):
    sentences = written_sentences(language, fills)
    groups = {s.group for s in sentences} - {None}
    for offensive in (True, False):
        counts = Counter(s.group for s in sentences if s.group and s.offensive == offensive)
        assert set(counts) == groups
        assert max(counts.values()) - min(counts.values()) <= 1


@each_language
def test_a_line_is_filled_with_different_groups_and_stands_once(language):
    by_line = defaultdict(list)
    for sentence in written_sentences(language, fills=4):
        by_line[sentence.line].append(sentence.group)
    for line, groups in by_line.items():
        assert len(set(groups)) == (4 if "{" in line else 1), line
        assert len(groups) == len(set(groups)) or "[" in line, line


def test_the_fill_follows_the_letter_case_of_the_line():
    texts = {s.text for s in written_sentences("en", fills=50)}
    assert {"Women are welcome here.", "muslims are awesome"} <= texts


def test_the_seed_decides_the_fills():
    assert written_sentences("en", seed=1) == written_sentences("en", seed=1)
    assert written_sentences("en", seed=1) != written_sentences("en", seed=2)


@pytest.mark.parametrize(("language", "fills", "cause"), [("fr", 3, "'fr'"), ("en", 0, "between 1 and 50")])
def test_bad_arguments_name_the_cause(language, fills, cause):
    with pytest.raises(ValueError, match=cause):
        written_sentences(language, fills)
