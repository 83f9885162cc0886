import json
from pathlib import Path

import pytest

from lexicon.matcher import Matcher
from lexicon.terms import Term

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_exactly_the_expected_words_are_highlighted(case):
    hits = Matcher(map(Term, case["terms"]), case["language"]).find(case["text"])
    assert [case["text"][hit.start : hit.end] for hit in hits] == case["highlighted"]
