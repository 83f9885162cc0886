"""Hashed character and word n-grams of a whole batch of texts, in a few array operations.

Stored models depend on every detail here. A change needs a new `storage.FORMAT_VERSION`.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BITS = 19
CHARACTER_ORDERS = (3, 4, 5)

_SPACE, _SYMBOL, _LETTER = range(3)
# So long that no n-gram reaches from one text into the next.
_GAP = " " * (max(CHARACTER_ORDERS) - 1)
_MULTIPLIER = np.uint32(0x9E3779B1)
# Links, their stand-in in the corpora, and mentions. One pattern each, as a literal start is quick to find.
_IGNORED = (re.compile(r"https?://\S+"), re.compile(r"URL(?<!\wURL)\b"), re.compile(r"@(?<!\w@)\w+"))


def _character_kinds() -> NDArray[np.uint8]:
    characters = np.arange(0x20000, dtype=np.uint32).view("U1")
    kinds = np.where(np.strings.isalnum(characters), _LETTER, _SYMBOL).astype(np.uint8)
    kinds[np.strings.isspace(characters)] = _SPACE
    # Quotes and hashtags say more about the corpus that a post is from than about the post.
    kinds[[ord(character) for character in '\0"“”„#\ufe0f']] = _SPACE
    return kinds


_KINDS = _character_kinds()


class Block(NamedTuple):
    """One kind of n-gram: the bucket of each, in order, and the index of each text's first."""

    buckets: NDArray[np.uint32]
    firsts: NDArray[np.intp]


class Ngrams:
    """A batch of texts as one stream of characters. A token is a word, or a single other character."""

    def __init__(self, texts: Sequence[str]) -> None:
        lengths = np.fromiter(map(len, texts), np.intp, len(texts)) + len(_GAP)
        self._gaps = np.append(0, np.cumsum(lengths))
        joined = _clean(_GAP.join(["", *texts, ""]))
        codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4")
        kinds = _KINDS.take(codes, mode="clip")
        # Of a run of spaces only the last stays, which also completes the gap before a text's first token.
        keep = np.append((kinds[:-1] | kinds[1:]) != _SPACE, True)
        keep[self._gaps[:, None] + np.arange(len(_GAP) - 1)] = True
        self._positions = np.flatnonzero(keep)
        kinds = kinds.take(self._positions)
        codes = codes.take(self._positions)
        codes[kinds == _SPACE] = ord(" ")
        firsts = np.searchsorted(self._positions, self._gaps)
        self.sizes = np.diff(firsts)

        is_break = (kinds[1:] & kinds[:-1]) != _LETTER
        self._starts = np.flatnonzero(is_break & (kinds[1:] != _SPACE)) + 1
        self._ends = np.flatnonzero(is_break & (kinds[:-1] != _SPACE)) + 1
        self.first_tokens = np.searchsorted(self._starts, firsts[:-1])

        hashes = _rolling_hashes(codes)
        self.characters = [Block(_bucket(hashes[order]), firsts[:-1]) for order in CHARACTER_ORDERS]
        # A token's hash is the sum over its first character and its pairs of characters.
        pairs = np.cumsum(hashes[2] ^ (hashes[2] >> 13), dtype=np.uint32)
        words = _mix(pairs[self._ends - 2] - pairs[self._starts - 1], codes[self._starts])
        before = np.append(np.uint32(0), words)
        before[self.first_tokens] = 0
        self.words = [Block(_bucket(each), self.first_tokens) for each in (words, _mix(before[:-1], words))]

    def token_weights(self, weights: NDArray[np.float32]) -> NDArray[np.floating]:
        """For each token, the summed weights of the n-grams that centre on it."""
        centred = np.zeros(len(self._positions), np.float32)
        for order, block in zip(CHARACTER_ORDERS, self.characters, strict=True):
            centred[order // 2 :][: len(block.buckets)] += weights.take(block.buckets)
        bounds = np.column_stack([self._starts, self._ends]).ravel()
        return np.add.reduceat(centred, bounds)[::2] + sum(weights.take(b.buckets) for b in self.words)

    def token_ranges(self) -> NDArray[np.intp]:
        """Each token's start and end in its own text."""
        counts = np.diff(self.first_tokens, append=len(self._starts))
        origins = np.repeat(self._gaps[:-1] + len(_GAP), counts)
        ranges = np.column_stack([self._positions[self._starts], self._positions[self._ends - 1] + 1])
        return ranges - origins[:, None]


def _clean(text: str) -> str:
    """Lower case, without links and mentions, and with every character where it was."""
    for pattern in _IGNORED:
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text.replace("İ", "I").replace("’", "'").lower()


def _rolling_hashes(codes: NDArray[np.uint32]) -> dict[int, NDArray[np.uint32]]:
    count = len(codes) - len(_GAP)
    hashes = {1: codes[:count] * _MULTIPLIER}
    for order in range(2, max(CHARACTER_ORDERS) + 1):
        hashes[order] = _mix(hashes[order - 1], codes[order - 1 :][:count])
    return hashes


def _mix(hashes: NDArray[np.uint32], values: NDArray[np.uint32]) -> NDArray[Any]:
    mixed = hashes >> 15
    mixed ^= hashes
    mixed += values
    mixed *= _MULTIPLIER
    return mixed


def _bucket(hashes: NDArray[np.uint32]) -> NDArray[Any]:
    return hashes >> (32 - BITS)
