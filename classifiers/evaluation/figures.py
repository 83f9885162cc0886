"""Charts as plotly.js figures: plain dicts with `data` and `layout`, for reports and pages alike."""

import html
from typing import Any

from classifiers.evaluation.metrics import CLASS_NAMES, Metrics
from classifiers.evaluation.scores import CalibrationBin
from classifiers.evaluation.values import ErrorGroup

Figure = dict[str, Any]

CONFIG = {"displaylogo": False, "displayModeBar": False, "responsive": True, "showSendToCloud": False}

_BLUE, _ORANGE, _GREY = "#2563eb", "#d97706", "#6b7280"
_SHARE = {"tickformat": ".0%", "range": [-0.02, 1.02]}
_DIAGONAL = {"x": [0, 1], "y": [0, 1], "mode": "lines", "line": {"dash": "dot", "color": _GREY}}


def plain(text: str) -> str:
    """Users' text for a label: plotly would otherwise read tags, links and placeholders in it."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def confusion_figure(metrics: Metrics) -> Figure:
    heatmap = {"type": "heatmap", "z": metrics.confusion, "x": CLASS_NAMES, "y": CLASS_NAMES}
    style = {"texttemplate": "%{z:,}", "colorscale": [[0, "#eff6ff"], [1, _BLUE]], "showscale": False}
    hover = {"hovertemplate": "Labelled %{y}, predicted %{x}: %{z:,}<extra></extra>"}
    rows = _axis("Label", autorange="reversed")
    return _figure("Confusion matrix", [heatmap | style | hover], _axis("Verdict"), rows)


def roc_figure(metrics: Metrics) -> Figure:
    curve = {"name": "Model", "x": metrics.roc[0], "y": metrics.roc[1], "mode": "lines"}
    x, y = _axis("Other posts flagged", **_SHARE), _axis("Offensive posts flagged", **_SHARE)
    return _figure("ROC curve", [curve, _DIAGONAL | {"name": "Chance"}], x, y)


def calibration_figure(bins: list[CalibrationBin]) -> Figure:
    """Each point's `customdata` is its bin's lowest score, highest score and number of posts."""
    curve = {
        "name": "Model",
        "x": [each.mean_score for each in bins],
        "y": [each.offensive_share for each in bins],
        "customdata": [[each.low, each.high, each.posts] for each in bins],
        "hovertemplate": "%{customdata[2]:,} posts, mean score %{x:.2f}, %{y:.0%} offensive<extra></extra>",
        "mode": "lines+markers",
    }
    x, y = _axis("Score", range=_SHARE["range"]), _axis("Labelled offensive", **_SHARE)
    return _figure("Calibration", [curve, _DIAGONAL | {"name": "Perfect"}], x, y)


def error_types_figure(groups: list[ErrorGroup]) -> Figure:
    """Each bar's `customdata` is the key of its error type."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [group.type.title for group in groups],
        "customdata": [group.type.key for group in groups],
        "hovertext": [plain(", ".join(word for word, _ in group.words)) for group in groups],
    }
    traces = [
        bars | {"name": "Wrongly flagged", "x": [group.wrongly_flagged for group in groups]},
        bars | {"name": "Missed", "x": [group.missed for group in groups]},
    ]
    types = _axis("", autorange="reversed", type="category")
    return _figure("Error types (rule-based suggestions)", traces, _axis("Errors"), types)


def _axis(title: str, **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "automargin": True, **settings}


def _figure(title: str, traces: list[Any], x: dict[str, Any], y: dict[str, Any]) -> Figure:
    layout = {
        "title": {"text": title},
        "xaxis": x,
        "yaxis": y,
        "barmode": "stack",
        "colorway": [_BLUE, _ORANGE],
        "legend": {"orientation": "h", "y": -0.25},
        "margin": {"t": 50, "r": 20},
    }
    return {"data": traces, "layout": layout}
