"""What the fast model sees of a batch of texts, as a matrix for training and as a product for scoring."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifiers.fast.ngrams import BITS, Block, Ngrams
from lexicon.matcher import Matcher
from lexicon.terms import Hit

# Every text has the first level, which makes its weight the intercept.
_HIT_LEVELS = np.array([0, 0.01, 0.3, 0.5, 0.7, 0.9])
# After the levels come the strongest hit's score and the second strongest's.
HIT_COLUMNS = len(_HIT_LEVELS) + 2
# Added to every length, so that one or two words do not count as much as a whole sentence.
_LENGTH_PRIOR = 20
LONGEST_TWEET = 300


class View(NamedTuple):
    """Which n-grams a head reads, and into how many buckets it folds them."""

    bits: int
    characters: slice

    @property
    def buckets(self) -> int:
        return 1 << self.bits


OFFENCE = View(BITS, slice(None))
# Four heads over everything would take longer than the score itself.
CATEGORY = View(16, slice(1, 2))


class Features:
    """Columns: the view's buckets, then HIT_COLUMNS that describe the lexicon hits."""

    def __init__(self, texts: Sequence[str], matcher: Matcher) -> None:
        self.texts = texts
        self.revealed = matcher.reveal_all(texts)
        self.ngrams = Ngrams([revealed.text for revealed in self.revealed])
        sizes = self.ngrams.sizes + _LENGTH_PRIOR
        # Up to a tweet's length, evidence adds up. Beyond it, evidence is averaged.
        shares = np.minimum(1, (LONGEST_TWEET + _LENGTH_PRIOR) / sizes)
        self._scales = np.sqrt(shares / sizes)
        strongest = np.array([_two_strongest(revealed.hits) for revealed in self.revealed]).reshape(-1, 2)
        self._hits = np.hstack([strongest[:, :1] >= _HIT_LEVELS, strongest])
        self._hits[:, 1:] *= shares[:, None]

    def matrix(self, view: View) -> sparse.csr_array:
        counts = sum(self._counts(block, view) for block in self._blocks(view))
        scaled = sparse.diags_array(self._scales) @ counts
        return sparse.hstack([scaled, sparse.csr_array(self._hits)], format="csr", dtype=np.float32)

    def dot(self, view: View, weights: NDArray[np.float32]) -> NDArray[np.float64]:
        """`matrix(view) @ weights`, without building the matrix; `weights` has a column per head."""
        sums = sum(self._counts(block, view) @ weights[: view.buckets] for block in self._blocks(view))
        # Not `@`: BLAS rounds differently for different batch sizes.
        return self._scales[:, None] * sums + np.einsum("th,hk->tk", self._hits, weights[view.buckets :])

    def _blocks(self, view: View) -> list[Block]:
        return self.ngrams.characters[view.characters] + self.ngrams.words

    def _counts(self, block: Block, view: View) -> sparse.csr_array:
        columns = (block.buckets >> (BITS - view.bits)).view(np.int32)
        rows = np.append(block.firsts, len(columns)).astype(np.int32)
        ones = np.ones(len(columns), np.float32)
        return sparse.csr_array((ones, columns, rows), shape=(len(block.firsts), view.buckets))


def _two_strongest(hits: list[Hit]) -> list[float]:
    return sorted([0.0, *[hit.score for hit in hits]], reverse=True)[:2] if hits else [0.0, 0.0]
