"""A training text with whatever is known about it. No corpus labels everything."""

from collections.abc import Mapping
from typing import NamedTuple

from classifiers.transformer.heads import ATTRIBUTES
from classifiers.values import Example
from lexicon.matcher import Matcher


class Lesson(NamedTuple):
    text: str
    # Probabilities for some of `heads.BINARY_OUTPUTS`.
    targets: Mapping[str, float]
    category: str | None = None
    # The offensive characters, if known.
    offsets: frozenset[int] | None = None
    weight: float = 1.0
    # Names a corpus that draws the line elsewhere than we do. It gets a bias of its own during training.
    standard: str | None = None

    @classmethod
    def from_example(cls, example: Example) -> "Lesson":
        targets = {"offensive": float(example.offensive)}
        if not example.offensive:
            targets |= dict.fromkeys(ATTRIBUTES, 0.0)
        return cls(example.text, targets, example.category if example.offensive else None)

    @property
    def offensive(self) -> bool:
        return self.targets.get("offensive", 1.0) >= 0.5

    def knowing(self, **targets: float) -> "Lesson":
        return self._replace(targets={**self.targets, **targets})


def marked_by_hits(lesson: Lesson, matcher: Matcher) -> Lesson:
    """Where nobody has marked the offensive words, the lexicon's hits in an offensive text stand in."""
    hits = matcher.find(lesson.text) if lesson.offensive else []
    offsets = frozenset(offset for hit in hits if hit.score >= 0.5 for offset in range(hit.start, hit.end))
    return lesson._replace(offsets=offsets or None)
