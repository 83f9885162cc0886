"""An evaluation as tables of strings, which the terminal and the HTML report both show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from classifiers.evaluation.bootstrap import Estimate
from classifiers.evaluation.metrics import CLASS_NAMES, Metrics
from classifiers.evaluation.values import ErrorGroup


@dataclass(frozen=True)
class Evaluation:
    title: str
    metrics: Metrics
    errors: list[ErrorGroup]
    # By the number of other posts for each offensive one.
    hold_outs: Mapping[int, Metrics] = field(default_factory=dict)
    # What a reader must know to trust the figures.
    notes: Sequence[str] = ()


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def percent(figure: Estimate | float | None) -> str:
    if figure is None:
        return "needs both classes"
    if isinstance(figure, Estimate):
        return f"{100 * figure.value:.2f} ({100 * figure.low:.1f} to {100 * figure.high:.1f})"
    return f"{100 * figure:.2f}"


def tables(evaluation: Evaluation) -> list[Table]:
    metrics = evaluation.metrics
    every = [
        _overall(metrics),
        _per_class(metrics),
        _confusion(metrics),
        _hold_outs(evaluation.hold_outs),
        _error_types(evaluation.errors),
    ]
    return [table for table in every if table.rows]


def _overall(metrics: Metrics) -> Table:
    rows = [
        ["Macro-F1", percent(metrics.macro_f1), percent(metrics.majority_macro_f1)],
        ["GermEval F (harmonic)", percent(metrics.harmonic_f1), percent(metrics.majority_harmonic_f1)],
        ["Accuracy", percent(metrics.accuracy), percent(metrics.majority_accuracy)],
        ["AUC", percent(metrics.auc), percent(0.5) if metrics.auc else ""],
        ["Calibration error", percent(metrics.calibration_error), ""],
    ]
    title = f"{metrics.posts:,} posts; figures in percent, with 95% bootstrap intervals"
    return Table(title, ["Measure", "Model", "Majority baseline"], rows)


def _per_class(metrics: Metrics) -> Table:
    rows = [
        [each.name, f"{each.posts:,}", *map(percent, (each.precision, each.recall, each.f1))]
        for each in metrics.classes
    ]
    means = (metrics.macro_precision, metrics.macro_recall, metrics.macro_f1)
    rows.append(["macro average", f"{metrics.posts:,}", *map(percent, means)])
    return Table("Per class", ["Class", "Posts", "Precision", "Recall", "F1"], rows)


def _confusion(metrics: Metrics) -> Table:
    rows = [
        [name, *(f"{count:,}" for count in counts)]
        for name, counts in zip(CLASS_NAMES, metrics.confusion, strict=True)
    ]
    return Table("Confusion matrix", ["Label", "Not flagged", "Flagged"], rows)


def _hold_outs(hold_outs: Mapping[int, Metrics]) -> Table:
    rows = [
        [f"1:{ratio}", f"{each.posts:,}", *map(percent, (each.macro_f1, each.auc, each.majority_macro_f1))]
        for ratio, each in hold_outs.items()
    ]
    return Table("Hold-outs", ["Offensive to other", "Posts", "Macro-F1", "AUC", "Majority baseline"], rows)


def _error_types(groups: list[ErrorGroup]) -> Table:
    rows = [
        [
            group.type.title,
            f"{group.share:.0%}",
            f"{group.wrongly_flagged:,}",
            f"{group.missed:,}",
            ", ".join(f"{word} ({posts})" for word, posts in group.words),
        ]
        for group in groups
    ]
    header = ["Type", "Share", "Wrongly flagged", "Missed", "Most frequent words"]
    return Table("Error types (rule-based suggestions, not findings)", header, rows)
