"""Rare and idiosyncratic offensive terms, too seldom seen for a model to learn.

They match inside other words, so none may be part of a harmless one. Everyday swear words are left out.
"""

from collections.abc import Iterable
from pathlib import Path

from lexicon.matcher import Matcher
from lexicon.terms import Term


def rare_terms(language: str) -> list[str]:
    """The shipped list; empty for a language that has none."""
    lists = {path.stem: path for path in Path(__file__).parent.glob("*.txt")}
    return lists[language].read_text(encoding="utf-8").splitlines() if language in lists else []


def substring_matcher(words: Iterable[str], language: str) -> Matcher:
    return Matcher([Term(word, mode="substring", always_flag=True) for word in words], language)
