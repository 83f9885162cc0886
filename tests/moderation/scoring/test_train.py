import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from classifiers.values import Example, ModelError
from moderation.files.errors import FileError
from moderation.posts.models import Label
from moderation.scoring.catalogue import active_version
from moderation.scoring.examples import file_examples
from moderation.scoring.models import ModelVersion
from tests.toy_posts import toy_examples

pytestmark = pytest.mark.django_db
ROWS = [f"{example.text},{'OFF' if example.offensive else 'NOT'}" for example in toy_examples()]


@pytest.fixture
def write(tmp_path):
    def write(rows, header="text,label"):
        path = tmp_path / "posts.csv"
        path.write_text("\n".join([header, *rows]))
        return path

    return write


@pytest.fixture
def labelled(make_post):
    def make(text, offensive, origin=Label.Origin.DECIDED, **fields):
        post = make_post(text, **fields)
        post.label = Label.objects.create(revision=post.revision, offensive=offensive, origin=origin)
        post.save()
        return post

    return make


def train(*arguments, name="mine", language="en", recipe="fast"):
    call_command("train", *arguments, name=name, language=language, recipe=recipe, stderr=StringIO())


def flagged(path):
    out = StringIO()
    call_command("score", path, model="mine", stdout=out)
    return [json.loads(line)["flagged"] for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("recipe", ["fast", "haua"])
def test_score_finds_the_trained_model(write, recipe):
    train(write(ROWS), recipe=recipe)
    assert flagged(write(["we saw a grumblewort today", "we saw a blue house"], "text")) == [True, False]
    assert active_version("en").built_in


def test_going_on_from_the_shipped_model_keeps_what_it_knew(write):
    train(write(ROWS), "--start", "fast", "--activate")
    assert flagged(write(["a grumblewort", "you stupid moron", "a blue house"], "text")) == [
        True,
        True,
        False,
    ]
    assert active_version("en").name == "mine"


def test_without_a_file_it_trains_on_the_stored_labels(write, labelled):
    for example in toy_examples(60):
        labelled(example.text, example.offensive, language="en")
    train()
    assert flagged(write(["we saw a grumblewort today", "we saw a blue house"], "text")) == [True, False]


def test_rows_without_a_label_or_in_another_language_are_left_out(write):
    path = write(["one,insult,en", "two,,en", ",OFF,en", "drei,NOT,de", "four,NOT,"], "text,label,language")
    assert file_examples(path, "en") == [Example("one", True, "insult"), Example("four", False)]


@pytest.mark.parametrize(
    ("rows", "header", "options", "cause"),
    [
        (ROWS[::3], "text,label", {}, "only one class"),
        (ROWS[:4], "text,label", {}, "Too few"),
        ([*ROWS, "hello,maybe"], "text,label", {}, "maybe.* is unknown"),
        (["hello there"], "text", {}, "no label column"),
        (ROWS, "text,label", {"name": "fast"}, "built-in"),
        (ROWS, "text,label", {"language": "english"}, "not a language code"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(write, rows, header, options, cause):
    with pytest.raises((CommandError, FileError, ModelError), match=cause):
        train(write(rows, header), **options)
    assert not ModelVersion.objects.exists()


def test_an_option_of_another_recipe_is_refused(write):
    with pytest.raises(ModelError, match="sampling"):
        train(write(ROWS), "--sampling", "under")
