from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from classifiers.evaluation.figures import calibration_figure
from moderation.annotation.agreement import MOST_VOTES
from moderation.annotation.models import Vote
from moderation.insights.overview.charts.chart import Chart, Links, Point, Row
from moderation.review.counted.filters import RULES
from moderation.review.counted.verdicts import MOST_MISTAKES
from moderation.review.templatetags.figures import share


def estimated(estimate: dict[str, Any] | None, links: Links, **filters: object) -> Point:
    if estimate is None:
        return Point(None, _("Not measured yet"))
    parts = {name: share(estimate[name]) for name in ("value", "low", "high")}
    text = _("%(value)s (%(low)s–%(high)s), %(judged)s judged") % {
        **parts,
        "judged": intcomma(estimate["judged"]),
    }
    link = links.to(judged="sample", **filters)
    return Point(estimate["value"], text, link, (estimate["low"], estimate["high"]))


def unjudged() -> str:
    return _("This fills as moderators decide flagged posts and spot checks.")


def versions(figures: dict[str, Any], links: Links) -> Chart:
    rows = []
    for each in figures["versions"]:
        precision = estimated(each["precision"], links, model=each["id"], verdict="flagged")
        rows.append(Row(each["name"], [precision, estimated(each["recall"], links, model=each["id"])]))
    about = _("On the posts that each version scored last, with 95% intervals. Recall rests on spot checks.")
    series, title = [_("Precision"), _("Estimated recall")], _("Precision and recall by model")
    return Chart("versions", title, about, unjudged(), _("Model version"), series, rows).bars(shares=True)


def calibration(figures: dict[str, Any], links: Links) -> Chart:
    bands = figures["scores"]["calibration"]
    rows = [
        Row(f"{10 * band}–{10 * band + 10}%", [estimated(each["share"], links, band=band)])
        for each in bands
        for band in [each["band"]]
    ]
    about = _("On the dotted line, a score means what it says. The bars are 95% intervals.")
    chart = Chart("calibration", _("Calibration"), about, unjudged(), _("Score"), [_("Offensive")], rows)
    chart.figure = figure = calibration_figure([])
    figure["data"][0] = chart.traces(mode="markers", cliponaxis=False, marker={"size": 9})[0]
    figure["data"][0]["x"] = [each["mean"] for each in bands]
    figure["data"][1]["hoverinfo"] = "skip"
    layout = figure["layout"]
    figure["layout"] = {
        "xaxis": layout["yaxis"] | {"title": {"text": _("Mean score")}},
        "yaxis": layout["yaxis"] | {"title": {"text": _("Judged offensive")}},
        "showlegend": False,
    }
    return chart


def error_types(figures: dict[str, Any], links: Links) -> Chart:
    rows = []
    for key, (flagged, missed) in sorted(figures["error_types"].items(), key=lambda item: -sum(item[1])):
        sides = {"flagged": flagged, "unflagged": missed}
        points = [links.count(posts, error_type=key, verdict=verdict) for verdict, posts in sides.items()]
        rows.append(Row(str(RULES[key]), points))
    about = _("The Hitachi paper's types, as rules suggest them for the last %(count)s mistakes at most.")
    about %= {"count": intcomma(MOST_MISTAKES)}
    empty, series = _("No label contradicts its verdict."), [_("Wrongly flagged"), _("Missed")]
    return Chart("rules", _("Error types by rule"), about, empty, _("Error type"), series, rows).bars()


def agreement(figures: dict[str, Any], links: Links) -> Chart:
    rows = []
    for each in figures["agreement"]:
        parts = {"alpha": floatformat(each["alpha"], 2) or "–", "posts": intcomma(each["posts"])}
        text = _("%(alpha)s, posts: %(posts)s") % parts
        if each["cut"]:
            text += " " + _("(the newest %(count)s votes)") % {"count": intcomma(MOST_VOTES)}
        point = Point(each["alpha"], text, links.to(voted=each["pool"]))
        rows.append(Row(str(Vote.Pool(each["pool"]).label), [point]))
    about = _("Krippendorff's alpha on offensive or not: 1 is always, 0 is no more than by chance.")
    empty = _("No post has two votes yet. Assign a random sample to annotators.")
    chart = Chart("agreement", _("Agreement"), about, empty, _("Votes on"), [_("Alpha")], rows).bars()
    assert chart.figure
    lowest = min((each["alpha"] or 0 for each in figures["agreement"]), default=0)
    chart.figure["layout"]["xaxis"] = {"range": [min(lowest, 0), 1.02]}
    return chart
