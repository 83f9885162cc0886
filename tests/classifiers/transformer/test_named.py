import json

import numpy as np
import pytest

from classifiers.storage import load_model, save_model
from classifiers.transformer.label_names import read_meanings
from classifiers.transformer.named import NamedClassifier
from classifiers.values import ModelError
from tests.tiny_bert import build_tiny_bert


def meanings(folder, names, given=(), **config):
    config |= {"architectures": ["BertForSequenceClassification"], "id2label": dict(enumerate(names))}
    (folder / "config.json").write_text(json.dumps(config))
    return read_meanings(folder, given)


@pytest.mark.parametrize(
    ("names", "offensive"),
    [
        (["non-offensive", "offensive"], [1]),
        (["OFF", "NOT"], [0]),
        (["nothate", "hate"], [1]),
        (["hate speech", "normal", "offensive"], [0, 2]),
        (["neutral", "toxic"], [1]),
    ],
)
def test_label_names_are_understood(tmp_path, names, offensive):
    assert meanings(tmp_path, names).offensive == offensive


def test_labels_that_say_nothing_must_be_named(tmp_path):
    with pytest.raises(ModelError, match="LABEL_0, LABEL_1"):
        meanings(tmp_path, ["LABEL_0", "LABEL_1"])
    with pytest.raises(ModelError, match="no label 'rude'"):
        meanings(tmp_path, ["LABEL_0", "LABEL_1"], ["rude"])
    assert meanings(tmp_path, ["LABEL_0", "LABEL_1"], ["label_0"]).offensive == [0]


def test_the_gravest_likely_label_is_the_category(tmp_path):
    found = meanings(tmp_path, ["toxic", "obscene", "threat"], problem_type="multi_label_classification")
    assert found.category(np.array([5.0, 4.0, 1.0])) == "threat"
    assert found.attributes(np.array([5.0, 0.0, 0.0])) == {"profanity": 0.5, "threat": 0.5}


def test_scores_are_the_models_own_probabilities(tmp_path):
    from transformers import pipeline

    folder = build_tiny_bert(tmp_path / "bert", ["toxic", "neutral"])
    save_model(NamedClassifier(folder, "fr").fit(), tmp_path / "stored")
    theirs = {
        each["label"]: each["score"] for each in pipeline("text-classification", folder)("hello", top_k=2)
    }
    assert load_model(tmp_path / "stored").assess(["hello"])[0].score == pytest.approx(
        theirs["toxic"], abs=1e-5
    )


def test_a_bare_encoder_is_refused(tiny_bert):
    with pytest.raises(ModelError, match="not a text classifier"):
        NamedClassifier(tiny_bert).fit()
