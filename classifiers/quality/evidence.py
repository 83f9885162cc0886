"""The four kinds of evidence on a label, each as log-odds against it; a negative weight supports it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from classifiers.quality.values import LabelledPost, Reason

CONFIDENT = 0.9
_OVERRIDE_WEIGHT = 1.0
_VOTE_WEIGHT = 0.6
_MOST_COPY_WEIGHT = 2.0
_COPIES_NAMED = 5


class Evidence(NamedTuple):
    weight: float = 0.0
    reason: Reason | None = None


class Copies(NamedTuple):
    """The ids of near-identical posts, by label."""

    offensive: Sequence
    other: Sequence


def from_model(post: LabelledPost, margin: float, score: float) -> Evidence:
    weight = -margin if post.offensive else margin
    if weight <= 0:
        return Evidence(weight)
    text = f"A model that never saw this label finds the post {score:.0%} likely to be offensive."
    return Evidence(weight, Reason("model", text))


def from_override(post: LabelledPost) -> Evidence:
    score = post.overridden_score
    if score is None or (1 - score if post.offensive else score) < CONFIDENT:
        return Evidence()
    text = f"The label overrode a confident prediction, with a score of {score:.2f}."
    return Evidence(_OVERRIDE_WEIGHT, Reason("override", text))


def from_votes(post: LabelledPost) -> Evidence:
    supporting = post.votes.count(post.offensive)
    opposing = len(post.votes) - supporting
    # One supporting vote is the label itself. Dissent counts double, since it also marks a hard case.
    weight = _VOTE_WEIGHT * (2 * opposing - max(supporting - 1, 0))
    text = f"{opposing} of {len(post.votes)} votes went against this label."
    return Evidence(weight, Reason("votes", text) if opposing else None)


def from_copies(post: LabelledPost, copies: Copies) -> Evidence:
    """`copies` includes the post itself."""
    same, different = copies if post.offensive else reversed(copies)
    odds = (len(different) + 0.5) / (len(same) - 0.5)
    weight = max(-_MOST_COPY_WEIGHT, min(math.log(odds), _MOST_COPY_WEIGHT))
    if not different:
        return Evidence(weight)
    count = (
        "A near-identical post has" if len(different) == 1 else f"{len(different)} near-identical posts have"
    )
    return Evidence(
        weight, Reason("near_copy", f"{count} the other label.", tuple(different[:_COPIES_NAMED]))
    )
