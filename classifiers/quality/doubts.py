"""Ranks labels by how likely they are wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from classifiers.base import TextClassifier
from classifiers.quality import evidence
from classifiers.quality.blind import blind_margins
from classifiers.quality.copies import copy_groups
from classifiers.quality.values import Doubt, LabelledPost
from classifiers.values import Progress

# The log-odds that a label adds in its own favour.
LABEL_TRUST = 0.7
# Near-identical posts whose scores lie further apart than this differ in a word that matters.
_SAME_MEANING = 0.25


def rank_doubts(
    posts: Sequence[LabelledPost],
    shipped: Callable[[str], TextClassifier | None] = lambda language: None,
    progress: Progress | None = None,
) -> list[Doubt]:
    """One doubt for each post, the most doubtful first.

    `shipped` gives a language's shipped model, which makes the ranking much better. It must not be a
    model trained on these labels; the corpora behind the shipped models are recognised here.
    """
    by_language = defaultdict(list)
    for post in posts:
        by_language[post.language].append(post)
    doubts: list[Doubt] = []
    for language, own in by_language.items():
        groups = copy_groups([post.text for post in own])
        margins = blind_margins(own, groups, shipped(language), progress or (lambda done, total, step: None))
        doubts += _doubts(own, groups, margins)
    return sorted(doubts, key=lambda doubt: -doubt.doubt)


def _doubts(posts: list[LabelledPost], groups: NDArray[np.int64], margins: NDArray) -> Iterator[Doubt]:
    scores = expit(margins)
    order = np.lexsort((scores, groups))
    breaks = (np.diff(groups[order]) != 0) | (np.diff(scores[order]) > _SAME_MEANING)
    for rows in np.split(order, np.flatnonzero(breaks) + 1):
        ids = ([posts[row].id for row in rows if posts[row].offensive == label] for label in (True, False))
        copies = evidence.Copies(*ids)
        for row in rows:
            yield _weigh(posts[row], float(margins[row]), float(scores[row]), copies)


def _weigh(post: LabelledPost, margin: float, score: float, copies: evidence.Copies) -> Doubt:
    found = [
        evidence.from_model(post, margin, score),
        evidence.from_override(post),
        evidence.from_votes(post),
        evidence.from_copies(post, copies),
    ]
    against = sum(each.weight for each in found)
    reasons = tuple(each.reason for each in sorted(found, key=lambda each: -each.weight) if each.reason)
    suggested = bool(post.offensive) != (against > 0)
    return Doubt(post.id, post.offensive, suggested, float(expit(against - LABEL_TRUST)), score, reasons)
