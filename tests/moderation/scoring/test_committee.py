import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from classifiers.values import ModelError
from moderation.posts.models import Label
from tests.toy_posts import toy_examples

pytestmark = pytest.mark.django_db
QUICK = ("--models", "fast,lexicon")


def run(command, *arguments, language="en"):
    out = StringIO()
    call_command(command, *arguments, language=language, stdout=out, stderr=StringIO())
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_each_post_gets_the_mean_and_deviation_of_the_models_scores(lines_file):
    path = lines_file("id,text", "007,@bob you stupid moron")
    first, second = (run("score", path, "--model", name)[0]["score"] for name in ("fast", "lexicon"))
    expected = {"average": (first + second) / 2, "std": abs(first - second) / 2}
    assert run("committee", path, *QUICK) == [
        pytest.approx({"id": "007", "text": "@bob you stupid moron"} | expected, abs=1e-6)
    ]


def test_without_a_file_it_scores_the_sites_unlabelled_posts(make_post):
    for origin in (Label.Origin.SUGGESTED, Label.Origin.DECIDED):
        post = make_post(origin, language="en")
        post.label = Label.objects.create(revision=post.revision, offensive=True, origin=origin)
        post.save()
    make_post("this is not scored yet")
    make_post("Das ist noch nicht bewertet")
    make_post("", language="en", erased_at=timezone.now())
    assert [row["text"] for row in run("committee", *QUICK)] == ["suggested", "this is not scored yet"]


def test_members_trained_on_a_seed_set_make_a_file_that_train_reads(lines_file):
    seed = lines_file("text,label", *(f"{each.text},{each.offensive}" for each in toy_examples()))
    unseen = toy_examples(60, seed=1)
    rows = run("committee", lines_file(*(each.text for each in unseen)), "--train-on", seed, language="nl")
    options = ["--name", "x", "--recipe", "hitachi", "--bounds", "0", "1", "--sample-only"]
    sample = run("train", lines_file(*map(json.dumps, rows)), *options)
    assert {row["text"] for row in sample if row["label"] == "OFF"} == {e.text for e in unseen if e.offensive}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--models", "fast,fast"], "two different"),
        (["--models", "fast,nope"], "no model named"),
        (QUICK, "no unlabelled"),
    ],
)
def test_a_refusal_names_its_cause(options, cause):
    with pytest.raises((CommandError, ModelError), match=cause):
        run("committee", *options)
