"""The Hitachi paper's comparison on OffensEval 2020 A: all noisy rows, sampled, sampled and post-processed.

    python -m benchmarks.hitachi DATA --work FOLDER

Each finished step is kept in FOLDER, and fine-tuning resumes there.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.hitachi_data import clean_set, fast_precision, noisy_rows
from classifiers.base import TextClassifier
from classifiers.corpora import load_corpus
from classifiers.evaluation.bootstrap import paired_difference
from classifiers.evaluation.metrics import measure
from classifiers.evaluation.tables import percent
from classifiers.hitachi.bert import fine_tune_bert
from classifiers.hitachi.model import HitachiClassifier
from classifiers.hitachi.rare_terms import rare_terms
from classifiers.hitachi.sampling import OFFENSIVE_FROM, Pool, Sample
from classifiers.hitachi.search import search_bounds
from classifiers.hitachi.values import NoisyRow, Tuning
from classifiers.storage import load_model, save_model

TARGET = 90.91


def kept(work: Path, name: str, step: Callable[[], Any]) -> Any:
    """The step's result, from an earlier run if there was one."""
    path = work / f"{name}.json"
    if not path.exists():
        start, result = time.process_time(), step()
        path.write_text(json.dumps({"cpu_seconds": time.process_time() - start, "result": result}))
    stored = json.loads(path.read_text())
    print(f"{name}: {stored['cpu_seconds']:.0f} CPU seconds", flush=True)
    return stored["result"]


def trained(work: Path, name: str, sample: Sample, epochs: int) -> TextClassifier:
    def train() -> None:
        checkpoint = work / f"{name}.checkpoint"
        save_model(fine_tune_bert(sample, Tuning(epochs=epochs), checkpoint=checkpoint), work / name)

    kept(work, f"train-{name}", train)
    return load_model(work / name)


def verdicts(work: Path, name: str, model: TextClassifier, texts: list[str]) -> list[int]:
    with fast_precision():
        return kept(work, f"test-{name}", lambda: model.predict(texts).tolist())


def compare(data: Path, work: Path, posts: int, clean: int, epochs: int) -> None:
    rows = [NoisyRow(*row) for row in kept(work, f"committee-{posts}", lambda: noisy_rows(data, posts))]
    pool = Pool(rows, clean_set(data, clean))
    best = search_bounds(pool, load_corpus(data, "olid", "validation"))[0]
    sample = pool.sample(best.bounds)
    everything = Sample([row.text for row in rows], np.array([row.average >= OFFENSIVE_FROM for row in rows]))
    print(f"{len(rows)} noisy rows, {everything.y.sum()} offensive; {best.bounds} samples {best.posts} posts")

    test = load_corpus(data, "offenseval2020", "test")
    texts, truth = [each.text for each in test], [each.offensive for each in test]
    sampled_name, all_name = f"sampled-{posts}-{clean}-{epochs}", f"all-{posts}-{epochs}"
    bert = trained(work, sampled_name, sample, epochs)
    hybrid = HitachiClassifier.around(bert, rare_terms("en"), "en")
    sampled = verdicts(work, sampled_name, bert, texts)
    systems = {
        "sampled": sampled,
        "sampled, post-processed": verdicts(work, f"{sampled_name}-words", hybrid, texts),
        "all noisy rows": verdicts(work, all_name, trained(work, all_name, everything, epochs), texts),
    }
    for name, flagged in systems.items():
        found = measure(truth, flagged)
        print(
            f"{name}: precision {percent(found.macro_precision.value)}, "
            f"recall {percent(found.macro_recall.value)}, macro-F1 {percent(found.macro_f1)}, "
            f"against sampled {percent(paired_difference(truth, flagged, sampled))}, {found.confusion}"
        )
    print(f"Target for sampled, post-processed: {TARGET}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=8000, help="the most unlabelled tweets to use")
    parser.add_argument("--clean", type=int, default=2500, help="the size of the clean set")
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    compare(**vars(options))
