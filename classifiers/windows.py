"""Long posts are scored in overlapping windows, so that polite words cannot drown an insult."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from classifiers.values import Assessment

# Beyond this many characters a run without a space counts as several words.
_LONGEST_WORD = 100


def windows(text: str, words: int) -> list[tuple[int, int]]:
    """Ranges of at most `words` words that cover `text`; neighbours share about a third of them."""
    if len(text) <= 2 * words or _fits(words).fullmatch(text):
        return [(0, len(text))]
    ranges = [match.span() for match in re.finditer(rf"\S{{1,{_LONGEST_WORD}}}", text)]
    last = len(ranges) - words
    firsts = [*range(0, last, words - words // 3), last]
    return [(ranges[first][0], ranges[first + words - 1][1]) for first in firsts]


def assess_in_windows(
    texts: Sequence[str], assess: Callable[[list[str]], list[Assessment]], words: int
) -> list[Assessment]:
    """Call `assess` once, on the windows of all texts. Each text gets the verdict of its worst window."""
    ranges = [windows(text, words) for text in texts]
    pieces = [text[start:end] for text, own in zip(texts, ranges, strict=True) for start, end in own]
    assessments = iter(assess(pieces))
    return [combine_windows([(start, next(assessments)) for start, _ in own]) for own in ranges]


def merge_spans(spans: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """The same characters as sorted ranges that neither overlap nor touch."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


@cache
def _fits(words: int) -> re.Pattern[str]:
    return re.compile(rf"\s*+(?:\S{{1,{_LONGEST_WORD}}}+\s*+){{0,{words}}}+")


def combine_windows(parts: list[tuple[int, Assessment]]) -> Assessment:
    """One assessment from those of a text's windows, each given with the offset of its spans."""
    if len(parts) == 1:
        return parts[0][1]
    worst = max((part for _, part in parts), key=lambda part: (part.flagged, part.score))
    spans = [
        (offset + start, offset + end)
        for offset, part in parts
        if part.flagged or part is worst
        for start, end in part.spans
    ]
    attributes: dict[str, float] = {}
    for _, part in parts:
        for name, value in part.attributes.items():
            attributes[name] = max(value, attributes.get(name, 0.0))
    return worst._replace(spans=merge_spans(spans), attributes=attributes)
