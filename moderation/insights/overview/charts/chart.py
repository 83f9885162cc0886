from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse

from classifiers.evaluation.figures import Figure, plain

# Series differ in more than their colour.
PATTERNS = ["", "/", "."]
LONGEST_LABEL = 24


class Point(NamedTuple):
    value: float | None
    text: str
    # The list of the posts behind it.
    link: str = ""
    interval: tuple[float, float] | None = None


class Row(NamedTuple):
    title: str
    # One for each of the chart's series.
    points: list[Point]
    # For the axis, if the title is too long for it.
    tick: str = ""


@dataclass
class Chart:
    key: str
    title: str
    help: str
    # What to do while there are no rows.
    empty: str
    heading: str
    series: Sequence[object]
    rows: list[Row]
    figure: Figure | None = None

    def __post_init__(self) -> None:
        if not any(point.link for row in self.rows for point in row.points):
            self.rows = []

    def traces(self, along: str = "x", **style: Any) -> list[dict[str, Any]]:
        """Rows are placed by number, so that two with one title stay apart. `customdata` has the links."""
        across = "y" if along == "x" else "x"
        traces = []
        for index, name in enumerate(self.series):
            points = [row.points[index] for row in self.rows]
            tips = [(row.title, f"{name}: {row.points[index].text}") for row in self.rows]
            trace: dict[str, Any] = {
                "name": plain(str(name)),
                along: list(range(len(points))),
                across: [point.value for point in points],
                "customdata": [point.link for point in points],
                "hovertext": ["<br>".join(map(plain, tip)) for tip in tips],
                "hoverinfo": "text",
            }
            if any(point.interval for point in points):
                trace[f"error_{across}"] = error_bars(points)
            traces.append(trace | style)
        return traces

    def bars(self, along: str = "y", shares: bool = False) -> "Chart":
        """Counts are stacked, and shares stand side by side."""
        traces = self.traces(along, type="bar", orientation="h" if along == "y" else "v")
        for trace, shape in zip(traces, PATTERNS, strict=False):
            trace["marker"] = {"pattern": {"shape": shape, "fillmode": "overlay", "solidity": 0.15}}
        most = max((sum(point.value or 0 for point in row.points) for row in self.rows), default=0)
        values = {"tickformat": ".0%", "range": [0, 1.02]} if shares else {"dtick": 1 if most < 6 else None}
        step = 1 if along == "y" else -(-len(self.rows) // 5) or 1
        places = list(range(len(self.rows)))[::-step]
        titles = {
            "tickvals": places,
            "ticktext": [
                plain(self.rows[place].tick or shortened(self.rows[place].title)) for place in places
            ],
            "autorange": "reversed" if along == "y" else True,
            "tickangle": 0,
            "showgrid": False,
            "zeroline": False,
        }
        axes = (values, titles) if along == "y" else (titles, values)
        layout: dict[str, Any] = dict(zip(("xaxis", "yaxis"), axes, strict=True))
        if along == "y":
            layout["height"] = 70 + len(self.rows) * (56 if shares else 30) + 30 * (len(traces) > 1)
        self.figure = {"data": traces, "layout": {**layout, "barmode": "group" if shares else "stack"}}
        return self


def error_bars(points: Sequence[Point]) -> dict[str, Any]:
    spans = [(point.value or 0, *(point.interval or (0, 0))) for point in points]
    return {
        "array": [high - value for value, _low, high in spans],
        "arrayminus": [value - low for value, low, _high in spans],
        "thickness": 1,
    }


def shortened(title: str) -> str:
    return title if len(title) <= LONGEST_LABEL else title[: LONGEST_LABEL - 1] + "…"


class Links:
    """Addresses of the list, within the page's filters."""

    def __init__(self, query: str) -> None:
        self.start = f"{reverse('review:list')}?{query and query + '&'}"

    def to(self, **filters: object) -> str:
        return self.start + urlencode({name: value for name, value in filters.items() if value is not None})

    def count(self, posts: int, **filters: object) -> Point:
        return Point(posts, intcomma(posts), self.to(**filters) if posts else "")
