"""The lexicons that a new site starts with."""

import csv
from importlib.resources import files
from typing import cast

from lexicon.terms import Mode, Term

LANGUAGES = ("en", "de")


def starter_terms(language: str) -> list[Term]:
    """Other languages start with none."""
    if language not in LANGUAGES:
        return []
    lines = (files("lexicon") / "lists" / f"{language}.tsv").read_text("utf-8").splitlines()
    return [
        Term(text, float(score), cast(Mode, mode), tuple(filter(None, exceptions.split(", "))))
        for text, score, mode, exceptions in csv.reader(lines[1:], delimiter="\t")
    ]
