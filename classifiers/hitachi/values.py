"""The recipe's plain values. Importing them loads no heavy library."""

from typing import NamedTuple

EPOCHS = 10
ENCODERS = {"en": "google-bert/bert-base-uncased", "de": "google-bert/bert-base-german-cased"}


class NoisyRow(NamedTuple):
    """A post with the mean and the standard deviation of a committee's scores, as in SOLID."""

    text: str
    average: float
    std: float


class Bounds(NamedTuple):
    """The standard deviations that sampling keeps, both ends included."""

    low: float = 0.1
    high: float = 0.2

    def __str__(self) -> str:
        return f"[{self.low:g}, {self.high:g}]"


PAPER_BOUNDS = Bounds()
ALL_ROWS = Bounds(0, 1)
