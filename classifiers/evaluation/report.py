"""An evaluation as plain text, or as one HTML file that needs no network."""

from pathlib import Path

from classifiers.evaluation import figures
from classifiers.evaluation.tables import Evaluation, Table, tables
from classifiers.evaluation.values import Mistake

_EXAMPLES_IN_TEXT, _EXAMPLES_IN_HTML = 3, 10
_EXAMPLE_LENGTH = 140


def as_text(evaluation: Evaluation) -> str:
    blocks = [[evaluation.title], *map(_aligned, tables(evaluation))]
    blocks += [
        [f"Examples: {group.type.title}", *map(_example, group.mistakes[:_EXAMPLES_IN_TEXT])]
        for group in evaluation.errors
        if group.mistakes
    ]
    return "\n\n".join("\n".join(map(_printable, block)) for block in blocks)


def as_html(evaluation: Evaluation) -> str:
    from jinja2 import Template
    from plotly.offline import get_plotlyjs

    metrics = evaluation.metrics
    charts = [figures.confusion_figure(metrics), figures.calibration_figure(metrics.calibration)]
    if metrics.auc:
        charts.append(figures.roc_figure(metrics))
    if evaluation.errors:
        charts.append(figures.error_types_figure(evaluation.errors))
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"), autoescape=True)
    return template.render(
        evaluation=evaluation,
        tables=tables(evaluation),
        charts=charts,
        config=figures.CONFIG,
        examples=_EXAMPLES_IN_HTML,
        plotly=get_plotlyjs(),
    )


def _aligned(table: Table) -> list[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [table.title, *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]


def _example(mistake: Mistake) -> str:
    verdict = "wrongly flagged" if mistake.flagged else "missed"
    text = mistake.text[:_EXAMPLE_LENGTH] + "…" * (len(mistake.text) > _EXAMPLE_LENGTH)
    return f"  {mistake.id} ({verdict}, {mistake.score:.2f}): {text}"


def _printable(line: str) -> str:
    """A post must not break the line or send the terminal control codes."""
    return "".join(character if character.isprintable() else " " for character in line)
