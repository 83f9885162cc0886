"""Agreement beyond chance, for labels without an order. An annotator's last vote on a post counts."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from classifiers.evaluation.confusion import count_cells
from classifiers.quality.coding import Coded, comparable
from classifiers.quality.values import Agreement, PairAgreement, Vote


def krippendorff_alpha(votes: Iterable[Vote]) -> Agreement:
    posts, _, labels = _last_votes(votes)
    total = len(labels.numbers)
    if len(labels.values) < 2:
        return Agreement(None, len(posts.values), total)
    counts = count_cells(posts.numbers, labels.numbers, shape=(len(posts.values), len(labels.values)))
    sizes = counts.sum(1)
    observed = ((sizes**2 - (counts**2).sum(1)) / (sizes - 1)).sum()
    expected = (total**2 - (counts.sum(0) ** 2).sum()) / (total - 1)
    return Agreement(float(1 - observed / expected), len(posts.values), total)


def pairwise_kappa(votes: Iterable[Vote]) -> list[PairAgreement]:
    """Cohen's kappa for every two annotators who share a post; those who share most come first."""
    posts, annotators, labels = _last_votes(votes)
    if not posts.values:
        return []
    shape = (len(annotators.values), len(posts.values))
    gave = [
        sparse.csr_array(((labels.numbers == label) * 1.0, (annotators.numbers, posts.numbers)), shape)
        for label in range(len(labels.values))
    ]
    voted = sum(gave[1:], gave[0])
    pairs = sparse.triu(voted @ voted.T, k=1, format="coo")
    firsts, seconds, shared = pairs.row, pairs.col, pairs.data
    same = sum((each @ each.T)[firsts, seconds] for each in gave) / shared
    margins = [each @ voted.T for each in gave]
    chance = sum(margin[firsts, seconds] * margin[seconds, firsts] for margin in margins) / shared**2
    return [
        PairAgreement(
            annotators.values[firsts[pair]],
            annotators.values[seconds[pair]],
            float((same[pair] - chance[pair]) / (1 - chance[pair])) if chance[pair] < 1 else None,
            float(same[pair]),
            int(shared[pair]),
        )
        for pair in np.lexsort((seconds, firsts, -shared))
    ]


def _last_votes(votes: Iterable[Vote]) -> tuple[Coded, Coded, Coded]:
    return comparable({vote[:2]: vote for vote in votes}.values())
