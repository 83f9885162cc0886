import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.toy_posts import toy_examples

pytestmark = pytest.mark.django_db


def doubts(*arguments):
    out = StringIO()
    call_command("doubts", *arguments, stdout=out, stderr=StringIO())
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_a_flipped_label_comes_first(lines_file):
    rows = [f"{n},{each.text},{each.offensive != (n == 9)}" for n, each in enumerate(toy_examples())]
    found = doubts(lines_file("id,text,label", *rows), "--language", "en", "--model", "none")
    assert [found[0][key] for key in ("id", "label", "suggested")] == ["9", "NOT", "OFF"]
    assert len(found) == 120
    assert found == sorted(found, key=lambda each: -each["doubt"])


def test_languages_are_detected_and_copies_are_named_by_their_ids(lines_file):
    rows = [
        "a,Du bist ein dummes Arschloch,NOT",
        "b,Du bist ein dummes Arschloch!,OFF",
        "b,see you at the park,NOT",
    ]
    first, *others = doubts(lines_file("id,text,label", *rows, "c,no label,"), "--model", "fast")
    assert (first["id"], len(others)) == ("a", 2)
    assert {reason["kind"]: reason["ids"] for reason in first["reasons"]} == {"model": [], "near_copy": ["b"]}
