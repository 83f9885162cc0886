"""The words that drove a fast model's score."""

import numpy as np
from numpy.typing import NDArray

from classifiers.fast.features import Features
from classifiers.windows import merge_spans

Spans = tuple[tuple[int, int], ...]

# Chosen on the validation split of Toxic Spans.
_HIT_WEIGHT = 15.0
_SHARE_OF_STRONGEST = 0.7
_STRONG = 20.0


def driving_spans(features: Features, weights: NDArray[np.float32], flagged: list[bool]) -> list[Spans]:
    """Each text's strong words. A flagged text has at least its strongest, however weak."""
    ngrams = features.ngrams
    strengths = np.split(ngrams.token_weights(weights), ngrams.first_tokens[1:])
    ranges = np.split(ngrams.token_ranges(), ngrams.first_tokens[1:])
    spans = []
    for revealed, strength, own, is_flagged in zip(
        features.revealed, strengths, ranges, flagged, strict=True
    ):
        places = [revealed.original_span(start, end) for start, end in own.tolist()]
        words = {
            place: value
            for place, value, start in zip(places, strength.tolist(), own[:, 0].tolist(), strict=True)
            if revealed.text[start].isalnum() or not revealed.text[start].isascii()
        }
        # A hit is one unit, even if it is a phrase or part of a compound.
        for hit in revealed.hits:
            inside = [place for place in words if place[0] < hit.end and hit.start < place[1]]
            words[hit.start, hit.end] = sum(map(words.pop, inside)) + _HIT_WEIGHT * hit.score
        least = min(_STRONG, _SHARE_OF_STRONGEST * max(words.values(), default=0)) if is_flagged else _STRONG
        spans.append(merge_spans([place for place, value in words.items() if value >= least and value > 0]))
    return spans
