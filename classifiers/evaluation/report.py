"""An evaluation as plain text, as plain data, or as one HTML file that needs no network."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from classifiers.evaluation import figures
from classifiers.evaluation.tables import Evaluation, Table, tables
from classifiers.evaluation.values import Mistake

_EXAMPLES_IN_TEXT, _EXAMPLES_IN_HTML = 3, 10
_EXAMPLE_LENGTH = 140


def as_text(evaluation: Evaluation) -> str:
    blocks = [[evaluation.title, *evaluation.notes], *map(_aligned, tables(evaluation))]
    blocks += [
        [f"Examples: {group.type.title}", *map(_example, group.mistakes[:_EXAMPLES_IN_TEXT])]
        for group in evaluation.errors
        if group.mistakes
    ]
    return "\n\n".join("\n".join(map(_printable, block)) for block in blocks)


def as_data(evaluation: Evaluation) -> dict[str, Any]:
    """For JSON. Figures run from 0 to 1, and mistakes are named by their ids."""
    errors = [
        {
            "type": group.type.key,
            "share": group.share,
            "words": dict(group.words),
            "wrongly_flagged": [each.id for each in group.mistakes if each.flagged],
            "missed": [each.id for each in group.mistakes if not each.flagged],
        }
        for group in evaluation.errors
    ]
    hold_outs = {f"1:{ratio}": asdict(each) for ratio, each in evaluation.hold_outs.items()}
    head = {"title": evaluation.title, "notes": evaluation.notes}
    return _plain(head | asdict(evaluation.metrics) | {"hold_outs": hold_outs, "errors": errors})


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


def _plain(value: Any) -> Any:
    fields = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(fields, dict):
        return {name: _plain(each) for name, each in fields.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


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
