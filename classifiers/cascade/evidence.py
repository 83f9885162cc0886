"""Turns the heads' evidence for each token into ranges of the text."""

import numpy as np

from classifiers.calibration import sigmoid
from classifiers.transformer.engines import Reading
from classifiers.transformer.tokens import Window, Word


def marked_spans(text: str, window: Window, reading: Reading, threshold: float) -> list[tuple[int, int]]:
    """The words whose probability reaches the threshold, or else the likeliest. Neighbours are joined."""
    by_word: dict[Word, float] = {}
    for word, value in zip(window.words, sigmoid(np.mean(reading.evidence, axis=0)).tolist(), strict=True):
        if word and word.text[0].isalnum():
            by_word[word] = max(value, by_word.get(word, 0.0))
    least = min(threshold, max(by_word.values(), default=0.0))
    spans: list[tuple[int, int]] = []
    for word in (word for word, value in by_word.items() if value >= least):
        if spans and text[spans[-1][1] : word.start] in ("", " ", "-", "'", "’"):
            spans[-1] = (spans[-1][0], word.end)
        else:
            spans.append((word.start, word.end))
    return spans
