"""The HaUA paper's Tables 1 to 3 and its test score: `python -m benchmarks.haua DATA`.

Every figure is GermEval's F, the harmonic mean of macro precision and macro recall. The leaky protocol
selects features and resamples before splitting; it exists only here, to show what it does to a figure.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from benchmarks.markdown import head, percent, row
from classifiers import recipes
from classifiers.corpora import load_corpus, load_training_file
from classifiers.evaluation.metrics import Metrics, measure
from classifiers.evaluation.validation import HOLD_OUT_RATIOS, Predictions, predict, stratified_folds
from classifiers.haua.features import GROUPS, extract, group_of, learn_vocabulary, to_matrix
from classifiers.haua.polarity import shipped_weights
from classifiers.haua.svm import SAMPLINGS, Sampling, feature_leanings, fit_svm, resample, select
from classifiers.stored_terms import shared_matcher, training_terms

FOLDS = 10
SELECTED = 100
WITHOUT_POLARITY = GROUPS[:-1]


class Experiment:
    """GermEval 2018's training file, less a tenth for OUT, and GermEval 2021 as CROSS."""

    def __init__(self, data: Path) -> None:
        own, cross = (load_training_file(data, name) for name in ("germeval2018", "germeval2021"))
        self.texts = np.array([example.text for example in own + cross], dtype=object)
        self.y = np.array([example.offensive for example in own + cross], dtype=np.int64)
        matcher = shared_matcher(training_terms("de"), "de")
        rows = list(extract(self.texts.tolist(), GROUPS, matcher, shipped_weights("de")))
        vocabulary = learn_vocabulary(rows[: len(own)])
        self.matrix = to_matrix(rows, vocabulary)
        self.column_groups = np.array([GROUPS.index(group_of(name)) for name in vocabulary])
        self.train, self.out = next(stratified_folds(self.texts[: len(own)].tolist(), self.y[: len(own)], 10))
        self.cross = np.arange(len(own), len(self.y))

    def cross_validate(self, groups: Sequence[str], most: int | None, sampling: Sampling) -> list[str]:
        """The sound figure and the leaky one."""
        columns = np.flatnonzero(np.isin(self.column_groups, [GROUPS.index(group) for group in groups]))
        matrix, y = self.matrix[self.train][:, columns], self.y[self.train]
        sound = _cross_validate(matrix, y, self.texts[self.train].tolist(), most, sampling)
        if most is None and sampling == "none":
            return [sound, sound]
        rows = resample(y, sampling)
        matrix, y = matrix[rows], y[rows]
        matrix = select(matrix, feature_leanings(matrix, y), most)
        return [sound, _cross_validate(matrix, y, range(len(y)), None, "none")]

    def hold_outs(self, most: int | None, sampling: Sampling) -> list[Metrics]:
        """OUT at each ratio, then CROSS at 1:2."""
        svm = fit_svm(self.matrix[self.train], self.y[self.train], most, sampling)

        def test(rows: NDArray, ratio: int) -> Metrics:
            margins = svm.margins(self.matrix[rows], most)
            ranks = margins.argsort().argsort() / len(rows)
            return Predictions(rows, self.y[rows], margins > 0, ranks).at_class_ratio(ratio).metrics()

        return [*(test(self.out, ratio) for ratio in HOLD_OUT_RATIOS), test(self.cross, 2)]


def _cross_validate(
    matrix: sparse.csr_array, y: NDArray, keys: Sequence, most: int | None, sampling: Sampling
) -> str:
    flagged = np.zeros(len(y), dtype=bool)
    for train, test in stratified_folds(keys, y, FOLDS):
        flagged[test] = fit_svm(matrix[train], y[train], most, sampling).margins(matrix[test], most) > 0
    return percent(measure(y, flagged).harmonic_f1.value)


def table_1(experiment: Experiment) -> None:
    head("Table 1: features", "Features", "Sound", "Leaky")
    for count, group in enumerate(WITHOUT_POLARITY, start=1):
        row(f"+ {group}", *experiment.cross_validate(GROUPS[:count], None, "none"))
    row("all but polarity, with selection", *experiment.cross_validate(WITHOUT_POLARITY, SELECTED, "none"))
    row("all", *experiment.cross_validate(GROUPS, None, "none"))
    shape_and_lexicon = WITHOUT_POLARITY[GROUPS.index("upper_case") :]
    row("shape and lexicon only", *experiment.cross_validate(shape_and_lexicon, None, "none"))


def tables_2_and_3(experiment: Experiment) -> None:
    tests = {(most, how): experiment.hold_outs(most, how) for most in (None, SELECTED) for how in SAMPLINGS}
    outs = [f"OUT 1:{ratio}" for ratio in HOLD_OUT_RATIOS]
    head("Table 2: sampling and selection", "Sampling", "Features", "IN sound", "IN leaky", *outs, "CROSS")
    for (most, sampling), results in tests.items():
        figures = [percent(metrics.harmonic_f1.value) for metrics in results]
        row(sampling, most or "all", *experiment.cross_validate(GROUPS, most, sampling), *figures)
    row("baseline", "", "", "", *(percent(metrics.majority_harmonic_f1) for metrics in results))
    head("Table 3: OUT 1:4", "Sampling", "Features", "Offence P", "Offence R", "Other P", "Other R", "AUC")
    for (most, sampling), (*_, metrics, _) in tests.items():
        shares = [share.value for each in metrics.classes[::-1] for share in (each.precision, each.recall)]
        assert metrics.auc
        row(sampling, most or "all", *map(percent, shares), f"{metrics.auc.value:.2f}")


def test_score(data: Path) -> None:
    model = recipes.train("haua", load_training_file(data, "germeval2018"), "de")
    texts, labels, _ = zip(*load_corpus(data, "germeval2018", "test"), strict=True)
    metrics = predict(model, texts, labels).metrics()
    official = metrics.harmonic_f1
    head("GermEval 2018 test set", "Official F", "95% interval", "Mean of class F1")
    interval = f"{percent(official.low)} to {percent(official.high)}"
    row(f"{100 * official.value:.2f}", interval, f"{100 * metrics.macro_f1.value:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    test_score(data)
    experiment = Experiment(data)
    table_1(experiment)
    tables_2_and_3(experiment)


if __name__ == "__main__":
    main()
