"""Works out from a classifier's configuration which of its labels mean what."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifiers.calibration import sigmoid
from classifiers.values import ModelError
from lexicon.messages import translated

_NEGATED = re.compile(r"^(not?|non|nicht|kein|in(?=off))")
_OFFENSIVE = re.compile(
    r"^off|toxi|hate|hass|abus|insult|obscen|profan|threat|harass|racis|sexis|violen|attack"
)
_ATTRIBUTES = {
    "severe": "severe_toxicity",
    "identity": "identity_attack",
    "insult": "insult",
    "obscen|profan": "profanity",
    "threat": "threat",
}
# Gravest first.
_CATEGORIES = {
    "threat": "threat",
    "identity|hate|hass|abus": "abuse",
    "insult": "insult",
    "obscen|profan": "profanity",
}


class LabelMeanings(NamedTuple):
    names: list[str]
    offensive: list[int]
    # Whether each label has a probability of its own, or all share one.
    independent: bool

    def attributes(self, logits: NDArray[np.float64]) -> dict[str, float]:
        return self._chances(logits, _ATTRIBUTES)

    def category(self, logits: NDArray[np.float64]) -> str | None:
        chances = self._chances(logits, _CATEGORIES)
        likely = [name for name, chance in chances.items() if chance >= 0.5]
        return likely[0] if likely else max(chances, key=chances.__getitem__, default=None)

    def _chances(self, logits: NDArray[np.float64], meanings: dict[str, str]) -> dict[str, float]:
        chances = sigmoid(logits) if self.independent else np.exp(logits - np.logaddexp.reduce(logits))
        return {
            meaning: float(chances[index])
            for pattern, meaning in meanings.items()
            for index in self.offensive
            if re.search(pattern, self.names[index].lower())
        }


def read_meanings(folder: Path, offensive_labels: Sequence[str]) -> LabelMeanings:
    config = json.loads((folder / "config.json").read_bytes())
    if not any(name.endswith("ForSequenceClassification") for name in config.get("architectures") or ()):
        raise ModelError(
            translated("That model is not a text classifier: it has no trained classification head.")
        )
    by_index = config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
    names = [str(by_index[str(index)]) for index in range(len(by_index))]
    lowered, wanted = [name.lower() for name in names], [name.lower() for name in offensive_labels]
    if unknown := [name for name in offensive_labels if name.lower() not in lowered]:
        raise ModelError(
            translated(
                "That model has no label {label}. Its labels are: {labels}.",
                label=repr(unknown[0]),
                labels=", ".join(names),
            )
        )
    wanted = wanted or [name for name in lowered if _OFFENSIVE.search(name) and not _NEGATED.search(name)]
    independent = len(names) == 1 or config.get("problem_type") == "multi_label_classification"
    offensive = [index for index, name in enumerate(lowered) if name in wanted]
    if not offensive or (len(offensive) == len(names) and not independent):
        raise ModelError(
            translated(
                "Name the labels that mean offensive, but not all of them: {labels}.", labels=", ".join(names)
            )
        )
    return LabelMeanings(names, offensive, independent)
