from typing import Any

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from classifiers.evaluation.figures import CONFIG
from moderation.insights.overview.charts import quality, threshold, work
from moderation.insights.overview.charts.chart import Links
from moderation.posts.models import Policy
from moderation.review.counted.verdicts import STEPS
from moderation.review.counted.work import ANSWERS


def page_context(figures: dict[str, Any], query: str, policy: Policy) -> dict[str, Any]:
    links, scores, totals = Links(query), figures["scores"], figures["decisions"]["totals"]
    people = [work.moderators] if policy.name_moderators else []
    sections = {
        _("The queue"): [work.backlog, work.ages, work.decisions, work.waits],
        _("The models"): [quality.versions, quality.calibration, quality.error_types, work.reasons],
        _("Terms and people"): [work.terms, quality.agreement, *people],
    }
    charts = {title: [make(figures, links) for make in makers] for title, makers in sections.items()}
    steps = threshold.steps(scores, links)
    slider = threshold.threshold(steps)
    drawn = [chart for each in (*charts.values(), [slider]) for chart in each if chart.rows]
    step = STEPS // 2 if policy.threshold is None else round(policy.threshold * STEPS)
    return {
        "figures": figures,
        "sections": charts,
        "answers": [
            (kind.label, posts / sum(totals), links.count(posts, decision=kind))
            for kind, posts in zip(ANSWERS, totals, strict=True)
            if any(totals)
        ],
        "slider": slider,
        "slider_value": str(step / STEPS),
        "slider_row": steps[step] if steps else None,
        "reviewed_now": threshold.per_day(scores["reviewed"], scores["days"] or 1),
        "script_data": {
            "config": CONFIG,
            "separators": get_format("DECIMAL_SEPARATOR") + get_format("THOUSAND_SEPARATOR"),
            "figures": {chart.key: chart.figure for chart in drawn},
            "steps": [[row.title, *(point.text for point in row.points)] for row in steps],
        },
    }
