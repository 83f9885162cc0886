import pytest

from lexicon.caution import is_everyday_word, is_identity_word, starter_score
from lexicon.matcher import Matcher
from lexicon.starter import LANGUAGES, starter_terms
from lexicon.terms import Term

HARMLESS = {
    "en": "I am a gay Muslim refugee from Scunthorpe, slimming on ten shillings. Trump, Biden, Democrats.",
    "de": "Weniger Salz, die Tasse ist dick. Flüchtlinge, Juden und Schwule schuften. Merkel, AfD, SPD.",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_groups_people_parties_and_look_alikes_are_no_terms(language):
    terms = starter_terms(language)
    assert not [term for term in terms if is_identity_word(term.text, language)]
    assert Matcher(terms, language).find(HARMLESS[language]) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_is_binned_and_finds_itself(language):
    terms = starter_terms(language)
    matcher = Matcher(terms, language)
    assert {term.score for term in terms} == {0.25, 0.5, 0.75, 1}
    assert [term.text for term in terms if not matcher.find(term.text)] == []


def test_caution_knows_everyday_words_from_common_swearing():
    assert is_everyday_word("als", "de") and is_everyday_word("table", "en")
    assert not is_everyday_word("scheiße", "de") and not is_everyday_word("shit", "en")
    assert is_everyday_word("girl on", "en") and not is_everyday_word("eat my ass", "en")
    assert is_identity_word("Juden", "de") and not is_identity_word("Judensau", "de")


@pytest.mark.parametrize("language", ["fr", "xx", ""])
def test_any_language_can_have_terms(language):
    assert Matcher([Term("connard")], language).find("quel c0nnard")[0][:2] == (5, 12)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_is_known_as_a_starter_term(language):
    assert all(starter_score(term.text, language) >= term.score for term in starter_terms(language))
