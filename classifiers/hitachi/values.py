"""The recipe's plain values. Importing them loads no heavy library."""

from dataclasses import dataclass
from typing import NamedTuple

from classifiers.values import ModelError

ENCODERS = {"en": "google-bert/bert-base-uncased", "de": "google-bert/bert-base-german-cased"}
WARMUP_STEPS = 1000
TRIALS = 20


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

_RANGES = {
    "epochs": (1, 1000),
    "batch_size": (1, 4096),
    "learning_rate": (1e-9, 0.1),
    "warmup_steps": (0, 10**9),
    "max_length": (8, 8192),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Tuning:
    """The settings of fine-tuning. The defaults are the paper's (section 4.2)."""

    language: str = "en"
    # A hub name or a folder; by default the language's BERT.
    encoder: str | None = None
    epochs: int = 10
    batch_size: int = 8
    learning_rate: float = 2e-5
    # By default WARMUP_STEPS, or a tenth of a run that is too short for them.
    warmup_steps: int | None = None
    max_length: int = 64
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.encoder and self.language not in ENCODERS:
            raise ModelError(f"There is no default encoder for the language {self.language!r}; name one.")
        for name, (least, most) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise ModelError(f"The {name.replace('_', ' ')} must be from {least} to {most}, not {value}.")
