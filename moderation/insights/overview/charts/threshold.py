"""What the slider shows at each of its steps."""

from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from moderation.insights.overview.charts.chart import Chart, Links, Point, Row
from moderation.review.counted.verdicts import STEPS, STEPS_IN_BAND


def per_day(posts: float, days: int) -> str:
    return floatformat(posts / days, "1g" if posts / days < 100 else "0g")


def steps(scores: dict[str, Any], links: Links) -> list[Row]:
    rows, days = [], scores["days"]
    for step, each in enumerate(scores["thresholds"] if days else []):
        reviewed = links.count(each["reviewed"], reviewed_from=step)
        reviewed = reviewed._replace(value=each["reviewed"] / days, text=per_day(each["reviewed"], days))
        missed = Point(None, _("Not measured yet"))
        if each["missed"]:
            text = "{} ({}–{})".format(*(per_day(posts, days) for posts in each["missed"]))
            link = links.to(judged="sample", missed_below=step) if each["missed"][0] else ""
            missed = Point(each["missed"][0] / days, text, link)
        rows.append(Row(floatformat(step / STEPS, 2), [reviewed, missed]))
    return rows


def threshold(rows: list[Row]) -> Chart:
    series = [_("Posts to review a day"), _("Offensive posts missed a day")]
    empty = _("This fills once posts without an imported label have been scored.")
    chart = Chart("threshold", _("Threshold"), "", empty, _("Threshold"), series, rows)
    traces = chart.traces(mode="lines", x=[step / STEPS for step in range(len(rows))])
    traces[1]["line"] = {"dash": "dash"}
    chart.figure = {"data": traces, "layout": {"xaxis": {"range": [0, 1]}, "yaxis": {"rangemode": "tozero"}}}
    chart.rows = chart.rows[::STEPS_IN_BAND]
    return chart
