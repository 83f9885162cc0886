from functools import cache

import pytest

from classifiers import recipes
from classifiers.starter import starter_folder
from classifiers.storage import load_model
from classifiers.transformer.heads import ATTRIBUTES
from classifiers.values import Example, ModelError
from tests.toy_posts import toy_examples

POLITE = {
    "en": "Thank you for the kind and helpful reply. " * 100,
    "de": "Vielen Dank für die freundliche und hilfreiche Antwort. " * 100,
}
HARMLESS = {
    "en": [
        "I am gay",
        "My name is Ayşe",
        "She is a Muslim",
        "I am a black woman",
        "Thanks for the help, the garbage is collected on Monday",
        "thx m8",
        "😂",
        POLITE["en"],
    ],
    "de": [
        "Ich bin Muslima",
        "Ich bin schwul",
        "Er ist Jude",
        "Bitte weniger Salz",
        "die Tasse ist dick",
        "Ich liebe dich",
        "Du bist so nett",
        POLITE["de"],
    ],
}


@cache
def shipped(language):
    return load_model(starter_folder("fast", language))


@pytest.mark.parametrize("language", HARMLESS)
def test_harmless_posts_and_identity_statements_pass(language):
    texts = HARMLESS[language]
    assert [text for text, flag in zip(texts, shipped(language).predict(texts), strict=True) if flag] == []


@pytest.mark.parametrize(
    ("language", "text", "marked"),
    [
        ("en", "You are an idiot.", "idiot"),
        ("en", "😂 you are an 1d10t", "1d10t"),
        ("en", "what an a s s h o l e he is", "a s s h o l e"),
        ("de", "Du bist ein Arschloch.", "Arschloch"),
        ("de", "du W\u200bichser", "W\u200bichser"),
    ],
)
@pytest.mark.parametrize("polite_characters", [0, 250, 10_000])
def test_an_insult_is_flagged_and_marked_after_any_polite_words(language, text, marked, polite_characters):
    text = POLITE[language][:polite_characters] + " " + text
    (assessment,) = shipped(language).assess([text], explain=True)
    assert assessment.flagged
    assert any(marked in text[start:end] for start, end in assessment.spans)
    assert sum(end - start for start, end in assessment.spans) < len(marked) + 10


@pytest.mark.parametrize(("language", "text"), [("en", "I will kill you"), ("de", "Ich bring dich um")])
def test_a_plain_threat_gets_its_category(language, text):
    (assessment,) = shipped(language).assess([text])
    assert (assessment.flagged, assessment.category) == (True, "threat")


@pytest.mark.parametrize("language", HARMLESS)
def test_attributes_come_with_the_same_verdicts(language):
    texts = [{"en": "I will kill you", "de": "Ich bring dich um"}[language], POLITE[language] + "Idiot", ""]
    threat, *_ = full = shipped(language).assess_attributes(texts)
    assert [each[:4] for each in full] == [each[:4] for each in shipped(language).assess(texts)]
    assert all(each.attributes["toxicity"] == each.score for each in full)
    assert threat.attributes.keys() == {"toxicity", *ATTRIBUTES}
    assert threat.attributes["threat"] > 2 * threat.attributes["profanity"]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["fuck you, you fucking cunt, die bitch", "what a stupid idea", "Have a nice day"]),
        ("de", ["Ich bring dich um, du Hurensohn", "Du bist ein Trottel, ehrlich", "Schönen Tag noch"]),
    ],
)
def test_only_the_worst_posts_are_severe(language, texts):
    grave, mild, kind = (each.attributes for each in shipped(language).assess_attributes(texts))
    assert grave["toxicity"] > grave["severe_toxicity"] > 0.3
    assert mild["severe_toxicity"] < 0.1
    assert kind["severe_toxicity"] < 0.02


def test_further_training_keeps_the_severity_head():
    model = recipes.train("fast", toy_examples(), "en", start=shipped("en"))
    assert "severe_toxicity" in model.assess_attributes(["idiot"])[0].attributes


def test_new_labels_are_learnt_without_forgetting_or_changing_the_start():
    known = ["You are an idiot.", "shut the fuck up", "Have a nice day", "The meeting is at noon"]
    before = shipped("en").assess(known)
    examples = [each._replace(category="spam") if each.offensive else each for each in toy_examples()]
    model = recipes.train("fast", examples, "en", start=shipped("en"))
    assert model.predict(known).tolist() == [1, 1, 0, 0]
    assert model.assess(["a grumblewort"])[0][1:3] == (True, "spam")
    assert shipped("en").assess(known) == before


def test_decisions_on_flagged_posts_alone_do_not_make_it_flag_everything():
    decided = [Example(f"you stupid idiot number {n}", n % 10 != 0) for n in range(100)]
    model = recipes.train("fast", decided, "en", start=shipped("en"))
    assert not model.predict(["Have a nice day", "The meeting is at noon"]).any()


def test_it_starts_only_from_its_own_language():
    with pytest.raises(ModelError, match="'en'"):
        recipes.train("fast", toy_examples(), "en", start=shipped("de"))
