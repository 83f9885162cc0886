"""How many of the most doubted labels are wrong, on real noise, beside cleanlab over TF-IDF.

    python -m benchmarks.doubts DATA

One vote of each MD-Agreement item is its label, and is wrong if at least three of the other four disagree.
With k wrong labels, a method's figure is the share of its top k that are wrong. Each of the five votes
takes its turn. No shipped model was trained on the dev file, and no setting was chosen on it.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from cleanlab.rank import get_label_quality_scores
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline, make_union

from classifiers.quality.doubts import rank_doubts
from classifiers.quality.values import LabelledPost
from classifiers.starter import starter_folder
from classifiers.storage import load_model

TARGET_SHARE, TARGET_FACTOR = 0.58, 1.5

# From labels to the items' numbers, the most doubtful first.
Method = Callable[[NDArray], NDArray]


def flagdesk(texts: list[str], shipped: str | None) -> Method:
    scores = [None] * len(texts)
    if shipped:
        scores = load_model(starter_folder(shipped, "en")).predict_proba(texts)[:, 1].tolist()

    def rank(labels: NDArray) -> NDArray:
        posts = [
            LabelledPost(number, text, bool(label), "en", shipped_score=score)
            for number, (text, label, score) in enumerate(zip(texts, labels, scores, strict=True))
        ]
        return np.array([doubt.id for doubt in rank_doubts(posts)])

    return rank


def cleanlab(texts: list[str]) -> Method:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(words, characters), LogisticRegression(C=4, solver="liblinear"))

    def rank(labels: NDArray) -> NDArray:
        chances = cross_val_predict(model, texts, labels, cv=5, method="predict_proba")
        return np.argsort(get_label_quality_scores(labels, chances))

    return rank


def is_wrong(labels: NDArray, votes: NDArray) -> NDArray:
    return (votes != labels[:, None]).sum(1) >= 3


def shares_found(method: Method, votes: NDArray) -> list[float]:
    shares = []
    for labels in votes.T:
        wrong = is_wrong(labels, votes)
        shares.append(float(wrong[method(labels)[: wrong.sum()]].mean()))
    return shares


def main(data: Path) -> None:
    items = json.loads((data / "md_agreement/MD-Agreement_dev.json").read_bytes()).values()
    texts = [item["text"] for item in items]
    votes = np.array([item["annotations"].split(",") for item in items], dtype=np.int64)
    wrong = [int(is_wrong(labels, votes).sum()) for labels in votes.T]
    print(f"{len(texts)} items; wrong labels by vote: {wrong}")
    methods = {
        "doubts": lambda: flagdesk(texts, "default"),
        "doubts --model fast": lambda: flagdesk(texts, "fast"),
        "doubts --model none": lambda: flagdesk(texts, None),
        "cleanlab over TF-IDF": lambda: cleanlab(texts),
    }
    means = {}
    for name, make in methods.items():
        start = time.process_time()
        shares = shares_found(make(), votes)
        means[name] = float(np.mean(shares))
        by_vote = " ".join(f"{share:.1%}" for share in shares)
        print(f"{name}: {means[name]:.1%} ({by_vote}), {time.process_time() - start:.0f} CPU seconds")
    factor = means["doubts"] / means["cleanlab over TF-IDF"]
    print(f"{factor:.2f} times cleanlab. Targets: {TARGET_SHARE:.0%}, and {TARGET_FACTOR} times cleanlab.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
