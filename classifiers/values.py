"""The plain values that classifiers take and return. Importing them loads no heavy library."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

CATEGORIES = ("profanity", "insult", "abuse", "threat")

# Called with the steps done, the steps in all and a short description.
Progress = Callable[[int, int, str], None]


class ModelError(ValueError):
    """A model cannot be trained, found or loaded. The message names the cause, for the user."""


class Example(NamedTuple):
    text: str
    offensive: bool
    category: str | None = None


class Assessment(NamedTuple):
    """One model's view of one text."""

    score: float
    flagged: bool
    # The likeliest category, given that the text is offensive; None if the model has no category head.
    category: str | None = None
    # The words that drove the score, as code-point ranges of the original text.
    spans: tuple[tuple[int, int], ...] = ()
    # Probabilities from further trained heads, such as "threat" or "identity_attack".
    attributes: Mapping[str, float] = MappingProxyType({})
