"""The plain values that the lexicon takes and returns."""

from dataclasses import dataclass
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
