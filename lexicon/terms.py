"""The plain values that the lexicon takes and returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal, NamedTuple

Mode = Literal["exact", "forms", "substring"]


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase with a score from 0 (harmless) to 1 (always offensive)."""

    text: str
    score: float = 1.0
    mode: Mode = "forms"
    exceptions: tuple[str, ...] = ()
    always_flag: bool = False


class Hit(NamedTuple):
    """Where a term matches, in code points of the original text; `end` is exclusive."""

    start: int
    end: int
    term: str
    score: float
    always_flag: bool = False


def combined_score(hits: Sequence[Hit]) -> float:
    """The chance that at least one of the distinct terms is meant offensively."""
    if any(hit.always_flag for hit in hits):
        return 1.0
    return 1.0 - prod(1 - score for score in {hit.term: hit.score for hit in hits}.values())
