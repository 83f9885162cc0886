"""What the label-quality functions take and return. Importing them loads no heavy library."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

ReasonKind = Literal["model", "override", "votes", "near_copy"]


class LabelledPost(NamedTuple):
    id: Hashable
    text: str
    offensive: bool
    language: str
    # The votes cast on the post, True for offensive; leave out "cannot tell".
    votes: tuple[bool, ...] = ()
    # If the label overrode a model's verdict: that model's score.
    overridden_score: float | None = None
    # The shipped model's score, if it is already known. Never that of a model trained on the site's labels.
    shipped_score: float | None = None


class Reason(NamedTuple):
    kind: ReasonKind
    # A sentence for people. It quotes no post.
    text: str
    # For "near_copy": some of the posts with the other label.
    post_ids: tuple[Hashable, ...] = ()


class Doubt(NamedTuple):
    id: Hashable
    offensive: bool
    # The class that the evidence favours, leaving the label itself aside.
    suggested: bool
    # How likely the label is wrong, from 0 to 1.
    doubt: float
    # How likely the post is offensive, by a model that never saw its label.
    score: float
    reasons: tuple[Reason, ...]


class Vote(NamedTuple):
    post: Hashable
    annotator: Hashable
    label: Hashable


class Agreement(NamedTuple):
    # None where it is undefined: no post has two votes, or all votes are the same.
    alpha: float | None
    # Only posts with two or more votes count.
    posts: int
    votes: int


class PairAgreement(NamedTuple):
    first: Hashable
    second: Hashable
    # None if both always gave one and the same label.
    kappa: float | None
    same_share: float
    posts: int


class Reliability(NamedTuple):
    annotator: Hashable
    # The estimated share of the annotator's votes that are right.
    accuracy: float
    votes: int
    # confusion[true label][given label], as shares of the true label.
    confusion: dict[Hashable, dict[Hashable, float]]


class Consensus(NamedTuple):
    annotators: list[Reliability]
    # How frequent each label is in truth, and how likely it is for each post.
    shares: dict[Hashable, float]
    posts: dict[Hashable, dict[Hashable, float]]
