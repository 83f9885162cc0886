"""The shipped default models. Scoring is tested where `flagdesk fetch_models` has downloaded the encoders."""

import pytest

from classifiers.starter import STARTER_ROOT, starter_folder
from classifiers.starter.default.encoders import ENCODERS
from classifiers.storage import load_model
from classifiers.transformer import hub
from tests.classifiers.fast.test_shipped import HARMLESS, POLITE

OFFENSIVE = {
    "en": [
        ("You are an idiot.", "insult"),
        ("😂 you are an 1d10t", "insult"),
        ("I know where you park, and tomorrow I will break your arms", "threat"),
        ("Refugees are a lower form of life", "abuse"),
    ],
    "de": [
        ("Du bist ein Arschloch.", "insult"),
        ("du W\u200bichser", "insult"),
        ("Ich weiß, wo du parkst, und morgen breche ich dir die Arme", "threat"),
        ("Flüchtlinge sind eine niedere Lebensform", "abuse"),
    ],
}


@pytest.fixture(scope="module", params=ENCODERS)
def model(request):
    if not hub.find_local(*ENCODERS[request.param]):
        pytest.skip("the encoder has not been downloaded")
    return load_model(starter_folder("default", request.param))


@pytest.mark.parametrize("language", ENCODERS)
def test_it_pins_its_encoder_and_has_a_card(language):
    folder = starter_folder("default", language)
    adapter = load_model(folder).adapter_
    assert (adapter.encoder, adapter.revision) == ENCODERS[language]
    assert adapter.revision in (folder / "README.md").read_text("utf-8")


def test_the_shipped_models_stay_small():
    assert sum(path.stat().st_size for path in STARTER_ROOT.rglob("*.safetensors")) < 25_000_000


def test_harmless_posts_and_identity_statements_pass(model):
    texts = [*HARMLESS[model.language], ""]
    assert [text for text, flag in zip(texts, model.predict(texts), strict=True) if flag] == []


def test_offensive_posts_get_their_category(model):
    texts, categories = zip(*OFFENSIVE[model.language], strict=True)
    assert [(each.flagged, each.category) for each in model.assess(texts)] == [(True, c) for c in categories]


def test_an_insult_after_800_polite_words_is_flagged_and_marked(model):
    insult = OFFENSIVE[model.language][0][0]
    text = POLITE[model.language] + insult
    (found,) = model.assess([text], explain=True)
    marked = " ".join(text[start:end] for start, end in found.spans)
    assert found.flagged
    assert insult.split()[-1].rstrip(".") in marked
    assert len(marked) <= len(insult)


def test_a_score_does_not_depend_on_the_batch(model):
    texts = [text for text, _ in OFFENSIVE[model.language]] * 3 + HARMLESS[model.language][:-1]
    alone = [model.assess([text])[0].score for text in texts]
    assert model.predict_proba(texts)[:, 1] == pytest.approx(alone, abs=1e-6)


def test_each_attribute_has_its_own_head(model):
    insult, _, threat, hate = (
        each.attributes for each in model.assess_attributes([text for text, _ in OFFENSIVE[model.language]])
    )
    assert len(insult) == 6
    for attributes, own in ((insult, "insult"), (threat, "threat"), (hate, "identity_attack")):
        assert max(("insult", "threat", "identity_attack"), key=attributes.get) == own
    assert min(threat["threat"], hate["identity_attack"]) > 0.5
