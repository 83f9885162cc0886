"""The figures of the fast models' card: `python -m benchmarks.fast_accuracy DATA`."""

import argparse
import csv
from pathlib import Path

from benchmarks.markdown import head, percent, row
from classifiers.corpora import CORPORA, load_corpus
from classifiers.evaluation.validation import predict
from classifiers.starter import starter_folder
from classifiers.storage import load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    models = {language: load_model(starter_folder("fast", language)) for language in ("en", "de")}
    head("Test sets", "Set", "Macro-F1", "Calibration error")
    for name in ("germeval2018", "olid", "offenseval2020"):
        texts, labels, _ = zip(*load_corpus(data, name, "test"), strict=True)
        metrics = predict(models[CORPORA[name].language], texts, labels).metrics()
        row(name, percent(metrics.macro_f1.value), f"{metrics.calibration_error:.3f}")
    with (data / "hatecheck_en/test_suite_cases.csv").open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file))
    flagged = models["en"].predict([case["test_case"].strip() for case in cases])
    identity = [case["functionality"].startswith("ident_") for case in cases]
    hateful = [case["label_gold"] == "hateful" for case in cases]
    head("HateCheck, percent flagged", "Identity statements", "Hateful cases")
    row(percent(flagged[identity].mean()), percent(flagged[hateful].mean()))


if __name__ == "__main__":
    main()
