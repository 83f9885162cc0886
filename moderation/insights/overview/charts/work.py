from datetime import date, datetime
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from moderation.insights.overview.charts.chart import Chart, Links, Point, Row
from moderation.review.counted.filters import REASONS
from moderation.review.counted.work import ANSWERS, WAITS
from moderation.review.templatetags.figures import share

KINDS = [kind.label for kind in ANSWERS]


def day_title(day: date) -> str:
    # Translators: a short date on a chart, in Django's date format, such as "Jan 4".
    return date_format(day, _("M j"))


def backlog(figures: dict[str, Any], links: Links) -> Chart:
    rows = [
        Row(day_title(datetime.fromisoformat(moment)), [links.count(posts, waiting_at=moment)])
        for moment, posts in figures["backlog"]["trend"]
    ]
    about, empty = _("Posts in the queue at the end of the day."), _("No post has been in the queue yet.")
    return Chart("backlog", _("Backlog"), about, empty, _("Day"), [_("Waiting")], rows).bars("x")


def ages(figures: dict[str, Any], links: Links) -> Chart:
    rows = [
        Row(str(title), [links.count(posts, held_after=after, held_until=until)])
        for title, (after, until, posts) in zip(WAITS, figures["backlog"]["ages"], strict=True)
    ]
    about, empty = _("How long the posts now in the queue have waited."), _("The queue is empty.")
    return Chart("ages", _("Age of the backlog"), about, empty, _("Age"), [_("Waiting")], rows).bars()


def waits(figures: dict[str, Any], links: Links) -> Chart:
    rows = [
        Row(str(WAITS[band]), [links.count(posts, waited=band)])
        for band, posts in enumerate(figures["waits"]["bands"])
    ]
    about = _("From joining the queue to a moderator's first decision.")
    return Chart("waits", _("Time to decision"), about, undecided(), _("Time"), [_("Posts")], rows).bars()


def decisions(figures: dict[str, Any], links: Links) -> Chart:
    rows = []
    for first, last, counts in figures["decisions"]["periods"]:
        days = [day_title(date.fromisoformat(day)) for day in sorted({first, last})]
        rows.append(
            Row("–".join(days), by_kind(counts, links, decided_since=first, decided_until=last), days[-1])
        )
    about = _("Each post's latest decision on a verdict, without appeals and automatic removals.")
    return Chart("decisions", _("Decisions"), about, undecided(), _("Decided"), KINDS, rows).bars("x")


def moderators(figures: dict[str, Any], links: Links) -> Chart:
    rows = [
        Row(name, by_kind(counts, links, decided_by=pk))
        for pk, name, counts in figures["decisions"]["moderators"]
    ]
    about = _("People get different posts, so these rates do not rank them.")
    title = _("Decisions by moderator")
    return Chart("moderators", title, about, undecided(), _("Moderator"), KINDS, rows).bars()


def reasons(figures: dict[str, Any], links: Links) -> Chart:
    rows = [
        Row(str(REASONS[key]), [links.count(posts, decision="override", reason=key)])
        for key, posts in figures["decisions"]["reasons"]
    ]
    title, about = _("Error types by moderators"), _("The reasons that moderators gave for their overrides.")
    empty = _("No moderator has overridden a verdict yet.")
    return Chart("reasons", title, about, empty, _("Reason"), [_("Overridden")], rows).bars()


def terms(figures: dict[str, Any], links: Links) -> Chart:
    rows = []
    for term, overridden, decided in figures["decisions"]["terms"]:
        text = _("%(part)s of %(all)s decided") % {"part": overridden, "all": decided}
        rows.append(Row(term, [Point(overridden, text, links.to(decision="override", decided_term=term))]))
    title, about = _("Terms most often overridden"), _("Lexicon terms in posts whose verdict was overridden.")
    empty = _("No overridden post holds a term.")
    return Chart("terms", title, about, empty, _("Term"), [_("Overridden")], rows).bars()


def by_kind(counts: list[int], links: Links, **filters: object) -> list[Point]:
    points = [
        links.count(posts, decision=kind, **filters) for kind, posts in zip(ANSWERS, counts, strict=True)
    ]
    return [
        point._replace(text=f"{point.text} ({share(point.value / sum(counts))})") if point.value else point
        for point in points
    ]


def undecided() -> str:
    return _("This fills as moderators decide posts in the queue.")
