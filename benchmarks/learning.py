"""What a site gains from its own labels: `python -m benchmarks.learning DATA`.

The site is POLLY, a German corpus whose labels no shipped model has seen. Its tweets marked as profanity or
hate speech count as offensive. After a shuffle, the first 2,000 are there to train on and the rest to test.
"""

import argparse
import csv
import time
from pathlib import Path
from random import Random

from sklearn.metrics import roc_auc_score
from sklearn.model_selection import TunedThresholdClassifierCV

from benchmarks.fast_speed import tf_idf
from benchmarks.markdown import head, percent, row
from classifiers import recipes
from classifiers.base import TextClassifier
from classifiers.comparison import compare, fair_posts, learnt_keys
from classifiers.corpora import load_corpus, load_unlabelled, repair
from classifiers.evaluation.bootstrap import Estimate
from classifiers.evaluation.validation import predict
from classifiers.starter import starter_folder
from classifiers.storage import load_model
from classifiers.values import Example

POOL = 2000
CATEGORIES = {"n": None, "p": "profanity", "hs": "abuse"}


def polly(data: Path) -> tuple[list[Example], list[Example]]:
    """No tweet is in another corpus's test file, and no test tweet is a near copy of a training one."""
    allowed = set(load_unlabelled(data, "de"))
    with (data / "german_text/polly_withhate_dez16-20.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(repair(each["tweet"] or ""), each["label"]) for each in csv.DictReader(file, delimiter="\t")]
    examples = [
        Example(text, label != "n", CATEGORIES[label])
        for text, label in rows
        if label in CATEGORIES and text in allowed
    ]
    Random(0).shuffle(examples)
    pool, rest = examples[:POOL], examples[POOL:]
    fair = fair_posts([each.text for each in rest], [learnt_keys([each.text for each in pool])])
    return pool, [rest[place] for place in fair]


def tf_idf_verdicts(pool: list[Example], texts: list[str]) -> list[bool]:
    """Offence is rare here, so the baseline gets class weights and a threshold tuned for the macro-F1."""
    pipeline = tf_idf().set_params(logisticregression__class_weight="balanced", logisticregression__C=4)
    model = TunedThresholdClassifierCV(pipeline, scoring="f1_macro")
    return model.fit([each.text for each in pool], [each.offensive for each in pool]).predict(texts).tolist()


def auc(model: TextClassifier, examples: list[Example]) -> str:
    texts, labels, _ = zip(*examples, strict=True)
    return percent(roc_auc_score(labels, model.predict_proba(texts)[:, 1]))


def interval(estimate: Estimate) -> str:
    return f"{100 * estimate.value:+.1f} ({percent(estimate.low)} to {percent(estimate.high)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    parser.add_argument("--recipes", nargs="+", default=["default", "fast"], choices=["default", "fast"])
    parser.add_argument("--labels", nargs="+", default=[500, POOL], type=int)
    options = parser.parse_args()
    (pool, test), earlier = polly(options.data), load_corpus(options.data, "germeval2018", "validation")
    texts, truth = [each.text for each in test], [each.offensive for each in test]
    baseline = tf_idf_verdicts(pool, texts)
    columns = ("Macro-F1", "Gain over the start", "Gain over TF-IDF", "AUC", "GermEval AUC", "CPU seconds")
    head(f"POLLY: {len(test):,} test tweets, {sum(truth)} offensive", "Model", "Labels", *columns)
    tf_idf_score = compare(truth, baseline, baseline)[1]["macro_f1"].candidate.value
    row("TF-IDF", f"{POOL:,}", percent(tf_idf_score), *[""] * 5)
    for recipe in options.recipes:
        start = load_model(starter_folder(recipe, "de"))
        before = predict(start, texts, truth)
        for count in [0, *options.labels]:
            began = time.process_time()
            model = recipes.train(recipe, pool[:count], "de", start=start) if count else start
            seconds = f"{time.process_time() - began:.0f}" if count else ""
            after = predict(model, texts, truth) if count else before
            gains = [
                compare(truth, after.flagged, other)[1]["macro_f1"] for other in (before.flagged, baseline)
            ]
            row(
                f"`{recipe}`",
                f"{count:,}",
                percent(gains[0].candidate.value),
                interval(gains[0].difference) if count else "",
                interval(gains[1].difference),
                percent(roc_auc_score(truth, after.scores)),
                auc(model, earlier),
                seconds,
            )


if __name__ == "__main__":
    main()
