import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from classifiers.starter.sentences import written_sentences
from classifiers.values import ModelError
from moderation.files.errors import FileError
from tests.toy_posts import toy_examples

pytestmark = pytest.mark.django_db
ROWS = [
    "id,text,label,language",
    "a,shut up you fucking moron,OFF,en",
    "b,what a lovely morning in the park,NOT,en",
    "c,is this fucking asshole serious?,NOT,en",
    "d,Du dummes Arschloch,OFF,de",
    "e,not judged yet,,en",
    "f,quel imbécile,OFF,fr",
]
TOYS = ["text,label", *(f"{each.text},{each.offensive}" for each in toy_examples())]


def printed(*arguments):
    out = StringIO()
    call_command("evaluate", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def figures(*arguments):
    return json.loads(printed(*arguments, "--json"))


def test_a_models_figures_mistakes_and_what_was_left_out(lines_file):
    found = figures(lines_file(*ROWS), "--model", "fast")
    assert found["confusion"] == [[1, 1], [0, 2]]
    assert found["macro_f1"]["value"] == pytest.approx((2 / 3 + 4 / 5) / 2)
    assert (found["errors"][0]["type"], found["errors"][0]["wrongly_flagged"]) == ("rhetorical", ["c"])
    assert ["a text or a label" in found["notes"][0], "(fr)" in found["notes"][1]] == [True, True]


def test_tables_and_the_report(lines_file, tmp_path):
    text = printed(lines_file(*ROWS), "--model", "lexicon", "--html", tmp_path / "report.html")
    assert all(part in text for part in ("73.33", "Confusion matrix", "Rhetorical"))
    assert "is this fucking asshole serious?" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_labels_may_come_from_a_second_file(lines_file):
    posts, labels = (
        lines_file("id,text", "7,you fucking moron", "8,hello"),
        lines_file("id,label", "8,NOT", "7,OFF"),
    )
    assert figures(posts, "--labels", labels, "--model", "fast")["confusion"] == [[1, 0], [0, 1]]


def test_it_says_when_the_model_was_trained_on_the_posts(lines_file):
    taught = next(each.text for each in written_sentences("en") if not each.group)
    (note,) = figures(lines_file(json.dumps({"text": taught, "label": "OFF"})), "--model", "fast")["notes"]
    assert "training files hold 1 of" in note


def test_a_recipe_is_cross_validated_or_tested_on_hold_outs(lines_file):
    options = [lines_file(*TOYS), "--recipe", "haua", "--language", "en", "--groups", "w1"]
    folded, held_out = figures(*options, "--folds", "3"), figures(*options, "--hold-out")
    assert (folded["posts"], held_out["posts"]) == (120, 24)
    assert folded["macro_f1"]["low"] > folded["majority_macro_f1"]
    assert {name: each["posts"] for name, each in held_out["hold_outs"].items()} == {
        "1:1": 16,
        "1:2": 24,
        "1:4": 20,
    }


def test_on_shuffled_labels_cross_validation_scores_at_chance(lines_file):
    texts, labels, _ = map(list, zip(*toy_examples(300), strict=True))
    random.Random(0).shuffle(labels)
    path = lines_file("text,label", *map("{},{}".format, texts, labels))
    assert 0.4 < figures(path, "--recipe", "haua", "--language", "en", "--folds", "3")["auc"]["value"] < 0.6


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([*ROWS, "g,hello,maybe,en"], [], "Row 8: the label 'maybe' is unknown"),
        ([], [], "file is empty"),
        (["text", "hello"], [], "no label column"),
        ([ROWS[0], ROWS[5]], [], "no labelled posts"),
        ([ROWS[0], ROWS[6]], [], "want of a model"),
        (ROWS, ["--model", "nope"], "no model named"),
        (ROWS, ["--language", "fr"], "no active model"),
        (ROWS, ["--folds", "5"], "needs --recipe"),
        (ROWS, ["--epochs", "5"], "needs --recipe hitachi"),
        (ROWS, ["--recipe", "fast"], "needs --language"),
        (ROWS, ["--html", "no/such/folder.html"], "cannot be written"),
        (ROWS, ["--recipe", "fast", "--language", "en"], "Too few"),
        (ROWS[:2], ["--recipe", "fast", "--language", "en"], "only one class"),
        (TOYS, ["--recipe", "fast", "--language", "en", "--folds", "0"], "at least 2 folds"),
    ],
)
def test_a_refusal_names_its_cause(lines_file, rows, options, cause):
    with pytest.raises((CommandError, FileError, ModelError), match=cause):
        printed(lines_file(*rows), *options)


def test_the_report_never_overwrites_the_posts(lines_file):
    path = lines_file(*ROWS)
    with pytest.raises(CommandError, match="overwrite"):
        printed(path, "--html", path)
