"""Compares two models on posts that neither has learnt."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.corpora import is_validation, repair, text_key
from classifiers.evaluation import confusion
from classifiers.evaluation.bootstrap import Estimate, estimate, paired_difference
from classifiers.quality.copies import copy_groups, copy_keys
from classifiers.quality.seen import seen_in_training

# With fewer posts of either class, the bootstrap's intervals are too narrow to trust.
LEAST_PER_CLASS = 20
_BATCH = 5000
# Beyond this, near copies' keys would outweigh the model, and only the whole texts' are kept.
_MOST_WITH_NEAR_KEYS = 200_000

MEASURES: dict[str, Callable[[NDArray], NDArray]] = {
    "macro_f1": confusion.macro_f1,
    "precision": lambda matrix: confusion.precision(matrix)[..., 1],
    "recall": lambda matrix: confusion.recall(matrix)[..., 1],
    "accuracy": confusion.accuracy,
}

Keys = NDArray[np.uint64]


class Finding(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"
    TOO_FEW = "too_few"


class Measure(NamedTuple):
    candidate: Estimate
    current: Estimate
    difference: Estimate


def is_held_out(text: str) -> bool:
    """A fifth of all texts, chosen by the text alone, so that no later label or copy changes its side.

    It takes in half of `corpora.is_validation`, which no shipped model trained on, and leaves the other
    half for calibration.
    """
    return zlib.crc32((text_key(repair(text)) or text).encode(errors="replace")) % 20 < 4


def learnt_keys(texts: Sequence[str], earlier: Iterable[Keys] = ()) -> Keys:
    """Sorted checksums by which `fair_posts` knows these texts and their near copies. They hold no text."""
    parts = [np.empty(0, np.uint64), *earlier]
    for first in range(0, len(texts), _BATCH):
        batch = [repair(text) for text in texts[first : first + _BATCH]]
        keys, _ = copy_keys(batch)
        parts.append(keys if len(texts) <= _MOST_WITH_NEAR_KEYS else keys[: len(batch)].copy())
    return np.unique(np.concatenate(parts))


def fair_posts(texts: Sequence[str], learnt: Iterable[Keys]) -> list[int]:
    """The places of the texts that neither a shipped model nor these have learnt, even as a near copy.

    Of several copies only the first stays: a wave of spam is one piece of evidence.
    """
    if not texts:
        return []
    repaired = list(map(repair, texts))
    known = seen_in_training(texts) & ~np.array(list(map(is_validation, repaired)))
    keys, owners = copy_keys(repaired)
    for each in learnt:
        known[owners[each.searchsorted(keys, "right") > each.searchsorted(keys)]] = True
    unknown = np.flatnonzero(~known)
    firsts = np.unique(copy_groups(repaired)[unknown], return_index=True)[1]
    return sorted(unknown[firsts].tolist())


def compare(truth: ArrayLike, candidate: ArrayLike, current: ArrayLike) -> tuple[Finding, dict[str, Measure]]:
    """From two models' verdicts on the same posts. The finding follows the macro-F1's paired interval."""
    matrices = [confusion.confusion_matrix(truth, verdicts) for verdicts in (candidate, current)]
    fewest = matrices[0].sum(-1).min()
    if not fewest:
        return Finding.TOO_FEW, {}
    measures = {
        name: Measure(
            estimate(statistic, matrices[0]),
            estimate(statistic, matrices[1]),
            paired_difference(truth, candidate, current, statistic),
        )
        for name, statistic in MEASURES.items()
    }
    gain = measures["macro_f1"].difference
    if fewest < LEAST_PER_CLASS:
        return Finding.TOO_FEW, measures
    return Finding.BETTER if gain.low > 0 else Finding.WORSE if gain.high < 0 else Finding.UNCLEAR, measures
