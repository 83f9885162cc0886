"""A comment's sentences, with the UTF-16 offsets that Perspective gives."""

import re
from itertools import pairwise
from typing import NamedTuple

# Closing marks and the space after them stay with their sentence.
ENDING = re.compile(r"""(?<![.!?…])[.!?…]++["'”“’»«)]*+\s++|\n\s*+""")
# A full stop after an initial, an ordinal number or a common abbreviation ends nothing.
ABBREVIATION = re.compile(r"\b(?:[^\W\d]|\d\d?|Mrs?|Ms|Dr|Prof|St|vs|Nr|bzw|ca|vgl|ggf|evtl)$")


class Sentence(NamedTuple):
    text: str
    begin: int
    end: int


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def sentences(text: str) -> list[Sentence]:
    """They cover the text without gaps."""
    first = len(text) - len(text.lstrip())
    ends = [
        match.end()
        for match in ENDING.finditer(text, first)
        if not (match[0] == ". " and ABBREVIATION.search(text, max(match.start() - 5, 0), match.start()))
    ]
    found, offset = [], 0
    for start, end in pairwise(sorted({0, *ends, len(text)})):
        part = text[start:end]
        found.append(Sentence(part, offset, offset := offset + utf16_length(part)))
    return found
