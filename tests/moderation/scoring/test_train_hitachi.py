import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from classifiers.transformer import loop
from classifiers.values import ModelError
from moderation.files.errors import FileError
from moderation.jobs.sweep import work_off
from moderation.posts.models import Outcome
from moderation.scoring.catalogue import active_version, warm_model
from moderation.scoring.models import ModelVersion
from tests.tiny_bert import EXAMPLES

pytestmark = pytest.mark.django_db
HEADER = "id\ttext\taverage\tstd"
RIGHT = [f"{n}\t{each.text}\t{0.9 if each.offensive else 0.1}\t0.15" for n, each in enumerate(EXAMPLES)]
WRONG = [f"{n}\t{each.text}\t{0.1 if each.offensive else 0.9}\t0.4" for n, each in enumerate(EXAMPLES)]
LABELLED = ["text\tlabel", *(f"{each.text}\t{'OFF' if each.offensive else 'NOT'}" for each in EXAMPLES)]
TRUTH = {(each.text, "OFF" if each.offensive else "NOT") for each in EXAMPLES}


def train(*arguments, stderr=None):
    out = StringIO()
    fixed = {"name": "mine", "language": "en", "recipe": "hitachi"}
    call_command("train", *arguments, **fixed, stdout=out, stderr=stderr or StringIO())
    return out.getvalue()


def sample(*arguments):
    return {tuple(json.loads(line).values()) for line in train(*arguments, "--sample-only").splitlines()}


def test_the_bounds_choose_the_rows(lines_file):
    noisy = lines_file(HEADER, *RIGHT, *WRONG)
    assert sample(noisy) == TRUTH
    assert not sample(noisy, "--bounds", "0.3", "0.5") & TRUTH
    assert len(sample(noisy, "--most-posts", "12")) == 12
    assert not ModelVersion.objects.exists()


def test_rows_in_another_language_are_left_out(lines_file):
    rows = [f"{row}\tEnglish" for row in RIGHT] + [f"{row}\tde" for row in WRONG]
    assert sample(lines_file(f"{HEADER}\tlanguage", *rows), "--bounds", "0", "1") == TRUTH


def test_a_validation_set_finds_the_bounds(lines_file):
    swapped = [row.replace("\t0.15", "\t0.03") for row in RIGHT] + [
        row.replace("\t0.4", "\t0.15") for row in WRONG * 2
    ]
    assert sample(lines_file(HEADER, *swapped), "--validation", lines_file(*LABELLED)) == TRUTH


@pytest.mark.parametrize(
    ("clean", "added"),
    [
        (["text,label", "one,OFF", "two,NOT"], {("one", "OFF"), ("two", "NOT")}),
        (["text", "one"], {("one", "OFF")}),
        (["id,text,average,std,label", "7,one,0.2,0.1,0"], {("one", "OFF")}),
    ],
)
def test_a_clean_set_is_offensive_unless_it_has_labels_of_offence(lines_file, clean, added):
    noisy = lines_file(HEADER, *(RIGHT if len(added) == 2 else RIGHT[1:]))
    assert sample(noisy, "--clean", lines_file(*clean)) - TRUTH == added


def test_the_trained_model_scores_the_queue(lines_file, tiny_bert, make_post, monkeypatch):
    monkeypatch.chdir(Path(tiny_bert).parent)
    settings = ["--encoder", Path(tiny_bert).name, "--epochs", "12", "--learning-rate", "2e-3"]
    train(lines_file(HEADER, *RIGHT, *WRONG), *settings, "--words", lines_file("zorkle"), "--activate")
    posts = [make_post(text, language="en") for text in ("my scum", "my friend", "my megazorkle friend")]
    work_off()
    for post in posts:
        post.refresh_from_db()
    assert [post.outcome for post in posts] == [Outcome.HELD, Outcome.CLEARED, Outcome.HELD]
    assert warm_model(active_version("en")).model_.encoder == str(Path(tiny_bert).resolve())


def test_the_same_command_resumes_an_interrupted_run(lines_file, tiny_bert, monkeypatch):
    class Interrupting(StringIO):
        def write(self, line):
            if line.startswith("Fine-tuning (3"):
                raise InterruptedError

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    arguments, log = (
        [lines_file(*LABELLED), "--encoder", tiny_bert, "--epochs", "1", "--no-words"],
        StringIO(),
    )
    with pytest.raises(InterruptedError):
        train(*arguments, stderr=Interrupting())
    train(*arguments, stderr=log)
    assert "Resuming from the checkpoint (3 of 5)\nFine-tuning (4 of 5)" in log.getvalue()
    assert warm_model(ModelVersion.objects.get()).words == []


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([HEADER, *RIGHT, "9\thello\t90\t0.1"], [], "Row 38: the average '90' is not from 0 to 1"),
        ([HEADER, *RIGHT, "9\thello\t0.5\tnan"], [], "Row 38: the std 'nan' is not a number"),
        ([HEADER, *RIGHT, "9\t \t0.5\t0.1"], [], "Row 38: the text is empty"),
        (["text\taverage", "hello\t0.5"], [], "no std column"),
        ([HEADER, *WRONG], [], "Too few posts.*Widen the bounds"),
        ([HEADER, *RIGHT], ["--bounds", "nan", "1"], "lower one first"),
        ([HEADER, *RIGHT], ["--epochs", "0"], "epochs must be from 1"),
        ([HEADER, *RIGHT], ["--learning-rate", "nan"], "learning rate must be"),
        ([HEADER, *RIGHT], ["--most-posts", "3"], "at least 10 posts"),
        ([HEADER, *RIGHT], ["--trials", "3"], "needs --validation"),
        ([HEADER, *RIGHT], ["--groups", "w1"], "--groups needs --recipe haua"),
        (LABELLED, ["--bounds", "0", "1"], "average and std columns"),
        (LABELLED[:4], [], "only one class"),
    ],
)
def test_a_refusal_names_its_cause(lines_file, rows, options, cause):
    with pytest.raises((CommandError, FileError, ModelError), match=cause):
        train(lines_file(*rows), *options)
