"""Times the fast model beside scikit-learn's TF-IDF: `python -m benchmarks.fast_speed DATA`.

Both score the test tweets in one run, by CPU time, and each figure is the best of three. `New words` is the
first pass of a freshly loaded model after a warm-up on the training file, so the matcher meets words it has
not seen. `Known words` is the pass after it. No result is cached.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union

from benchmarks.markdown import head, row
from classifiers.corpora import load_corpus, load_training_file
from classifiers.starter import starter_folder
from classifiers.storage import load_model
from classifiers.stored_terms import shared_matcher

SETS = {"en": ("olid", ("olid", "offenseval2020")), "de": ("germeval2018", ("germeval2018",))}


class Rates(NamedTuple):
    tf_idf: float
    new_words: float
    known_words: float


def tf_idf() -> Pipeline:
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    return make_pipeline(make_union(characters, words), LogisticRegression(solver="liblinear"))


def rate(score: Callable[[Sequence[str]], object], texts: Sequence[str]) -> float:
    start = time.process_time()
    score(texts)
    return len(texts) / (time.process_time() - start)


def rates(data: Path, language: str) -> Rates:
    training, tests = SETS[language]
    seen, labels, _ = zip(*load_training_file(data, training), strict=True)
    tweets = [example.text for name in tests for example in load_corpus(data, name, "test")]
    peer = tf_idf().fit(seen, labels)
    runs = []
    for _ in range(3):
        shared_matcher.cache_clear()
        model = load_model(starter_folder("fast", language))
        model.assess(seen)
        runs.append([rate(score, tweets) for score in (peer.predict_proba, model.assess, model.assess)])
    return Rates(*map(max, zip(*runs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    head("Posts per second", "Language", "TF-IDF", "New words", "Known words")
    for language in SETS:
        theirs, *ours = rates(data, language)
        row(language, f"{theirs:,.0f}", *(f"{each:,.0f} ({each / theirs:.1f} times)" for each in ours))


if __name__ == "__main__":
    main()
