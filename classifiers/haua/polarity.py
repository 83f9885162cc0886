"""Whether a text's tone is negative, by a perceptron that learnt it from the emoji in unlabelled posts.

`python -m classifiers.haua.polarity DATA` rebuilds the shipped weights.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import balanced_accuracy_score

from classifiers.corpora import is_validation, load_unlabelled, text_key
from classifiers.starter import STARTER_ROOT
from lexicon.starter import LANGUAGES

_WEIGHTS = STARTER_ROOT / "polarity" / "weights.safetensors"
_BUCKETS = 1 << 15
_POSITIVE = re.compile(r"[😀😃😄😁😊☺🙂😍🥰😘😻🤗😇❤♥💕💖💗💙💚💜💞👍👏🎉]|(?<!\w):-?\)|<3")
_NEGATIVE = re.compile(r"[😠😡🤬😤😒😞😔😟😕🙁☹😣😖😫😩😢😥😓😑🙄🤮🤢👎💔💩🖕]|(?<!\w):['-]?\(")
_NOT_WORDS = re.compile(r"@\w+|http\S*|[\W\d_]+")


def shipped_weights(language: str) -> NDArray[np.float16]:
    """The intercept comes last. In a language without shipped weights, no text is negative."""
    return load_file(_WEIGHTS).get(language, np.zeros(_BUCKETS + 1, np.float16))


def is_negative(texts: Sequence[str], weights: NDArray[np.float16]) -> NDArray[np.bool_]:
    return _vectors(texts) @ weights[:-1].astype(np.float64) + float(weights[-1]) > 0


def emoji_labels(texts: Sequence[str]) -> dict[str, bool]:
    """Whether each text is negative, for the texts whose emoji all point one way."""
    return {
        text: negative
        for text in texts
        if (negative := bool(_NEGATIVE.search(text))) != bool(_POSITIVE.search(text)) and text_key(text)
    }


def train_weights(labels: dict[str, bool]) -> NDArray[np.float16]:
    perceptron = SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        average=True,
        class_weight="balanced",
        max_iter=3,
        tol=None,
        random_state=0,
    ).fit(_vectors(list(labels)), list(labels.values()))
    return np.append(perceptron.coef_[0], perceptron.intercept_).astype(np.float16)


def _vectors(texts: Sequence[str]) -> sparse.csr_matrix:
    # Only letters are read, or the perceptron would learn the emoji themselves.
    vectorizer = HashingVectorizer(analyzer="char_wb", ngram_range=(4, 4), n_features=_BUCKETS, binary=True)
    return vectorizer.transform([_NOT_WORDS.sub(" ", text) for text in texts])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    weights = {}
    for language in LANGUAGES:
        labels = emoji_labels(load_unlabelled(data, language))
        held_out = {text: labels.pop(text) for text in list(labels) if is_validation(text)}
        weights[language] = train_weights(labels)
        guesses = is_negative(list(held_out), weights[language])
        accuracy = balanced_accuracy_score(list(held_out.values()), guesses)
        print(f"{language}: {len(labels)} posts; balanced accuracy {accuracy:.1%} on {len(held_out)} others")
    _WEIGHTS.parent.mkdir(exist_ok=True)
    save_file(weights, _WEIGHTS)


if __name__ == "__main__":
    main()
