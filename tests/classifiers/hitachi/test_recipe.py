import pytest

from classifiers import recipes
from classifiers.hitachi.bert import paper_bert
from classifiers.hitachi.members import train_members, word_regression
from classifiers.hitachi.model import HitachiClassifier
from classifiers.hitachi.rare_terms import rare_terms, substring_matcher
from classifiers.hitachi.values import Tuning
from classifiers.storage import load_model, save_model
from tests.tiny_bert import EXAMPLES

TEXTS, LABELS, _ = zip(*EXAMPLES, strict=True)


def test_the_defaults_are_the_papers():
    paper = {"epochs": 10, "warmup_steps": 1000, "batch_size": 8, "learning_rate": 2e-5, "max_length": 64}
    paper |= {"adam_epsilon": 1e-8, "encoder": "google-bert/bert-base-uncased", "lora_rank": None}
    assert paper.items() <= paper_bert(2_442_762, Tuning()).get_params().items()
    assert paper_bert(80, Tuning("de")).warmup_steps == 10


def test_a_listed_word_overrides_the_model_inside_other_words_too():
    model = HitachiClassifier(word_regression(), ["zorkle"]).fit(TEXTS, LABELS)
    plain, listed = model.assess(["my friend", "my MegaZorkles friend"], explain=True)
    assert (plain.flagged, listed.flagged, listed.score) == (False, True, 0.5)
    ((start, end),) = listed.spans
    assert 3 <= start <= 7 and 13 <= end <= 14


def test_plain_labels_train_a_model_that_keeps_its_words_in_storage(tiny_bert, tmp_path):
    model = recipes.train("hitachi", EXAMPLES, "en", encoder=tiny_bert, epochs=1)
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.predict_proba(TEXTS) == pytest.approx(model.predict_proba(TEXTS))
    assert loaded.words == rare_terms("en")


@pytest.mark.parametrize(
    ("language", "harmless"),
    [
        ("en", "A classic cocktail in Scunthorpe; the therapist is shitting bricks about the password"),
        ("de", "Die Geigen spielen Märsche am Barschteich, das Gesinde packt die Kanaltaucher"),
    ],
)
def test_rare_terms_are_found_and_leave_harmless_words_alone(language, harmless):
    matcher = substring_matcher(rare_terms(language), language)
    assert all(matcher.find(f"so {term}s!") for term in rare_terms(language))
    assert not matcher.find(harmless)


def test_committee_members_learn_and_differ():
    members = train_members(EXAMPLES)
    assert [member.score(TEXTS, LABELS) for member in members] == [1, 1, 1]
    assert len({member.assess(["an idiot friend idiots"])[0].score for member in members}) == 3
