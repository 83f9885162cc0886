"""Which texts the shipped models learnt from, so that none of them judges a label that it was taught.

Only checksums are shipped. After adding a corpus, run `python -m classifiers.quality.seen DATA`.
"""

import re
import sys
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from classifiers.corpora import CORPORA, load_toxic_spans, load_training_file, repair, text_key
from classifiers.starter.sentences import written_sentences

_CHECKSUMS = Path(__file__).with_suffix(".npy")


def seen_in_training(texts: Iterable[str]) -> NDArray[np.bool_]:
    return np.isin(_checksums(texts), _known())


def _checksums(texts: Iterable[str]) -> NDArray[np.uint32]:
    # Some corpora escape their ampersands several times over.
    keys = (text_key(repair(re.sub("&(?:amp;)+", "&", text))) for text in texts)
    return np.array([zlib.crc32(key.encode()) for key in keys], dtype=np.uint32)


@cache
def _known() -> NDArray[np.uint32]:
    written = [sentence.text for language in ("en", "de") for sentence in written_sentences(language)]
    return np.union1d(np.load(_CHECKSUMS), _checksums(written))


def rebuild(data: Path) -> None:
    texts = [example.text for name in CORPORA for example in load_training_file(data, name)]
    texts += [each.text for each in load_toxic_spans(data, "train") + load_toxic_spans(data, "validation")]
    np.save(_CHECKSUMS, np.unique(_checksums(texts)))


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]))
