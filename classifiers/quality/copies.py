"""Groups near-identical posts in time that grows with their number, not with its square."""

import re
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifiers.quality.coding import Coded

# In a shorter post, one word is too much of the meaning.
_FEWEST_SHARED_WORDS = 5
_NOT_WORDS = re.compile(r"@\w+|https?://\S+|\b(?:url|rt)\b|<user>|\|lbr\||['’]")
_WORD = re.compile(r"\w+")


def copy_groups(texts: Sequence[str]) -> NDArray[np.int64]:
    """A group number for each text. Texts that share one of their `copy_keys` share a group."""
    keys, owners = copy_keys(texts)
    order = np.argsort(keys)
    owners = owners[order]
    equal = np.flatnonzero(np.diff(keys[order]) == 0)
    links = sparse.coo_array((np.ones(len(equal)), (owners[equal], owners[equal + 1])), (len(texts),) * 2)
    return sparse.csgraph.connected_components(links, directed=False)[1].astype(np.int64)


def copy_keys(texts: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Keys that are the same in every run, and the text that owns each. The whole texts' keys come first.

    Texts share a key if their words are the same but for one that is added or changed. Case, order,
    punctuation, mentions and links do not count.
    """
    word_sets = [sorted(set(_WORD.findall(_NOT_WORDS.sub("", text.lower())))) or [text] for text in texts]
    sizes = np.array([len(words) for words in word_sets])
    vocabulary = Coded.of(word for words in word_sets for word in words)
    digests = (
        blake2b(str(word).encode(errors="replace"), digest_size=8).digest() for word in vocabulary.values
    )
    codes = np.frombuffer(b"".join(digests), dtype="<u8")
    # A text's key is the sum of its words' codes, so leaving a word out is one subtraction.
    word_codes, owners = codes[vocabulary.numbers], np.repeat(np.arange(len(texts)), sizes)
    whole = np.add.reduceat(word_codes, sizes.cumsum() - sizes)
    long_enough = sizes[owners] > _FEWEST_SHARED_WORDS
    keys = np.concatenate([whole, (whole[owners] - word_codes)[long_enough]])
    return keys, np.concatenate([np.arange(len(texts)), owners[long_enough]])
