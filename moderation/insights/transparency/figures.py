"""The report's figures. They name no post and no person."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet

from classifiers.quality.rates import Estimate, positive_share
from moderation.posts.models import Outcome, Post
from moderation.review.models import Appeal, Decision, Report
from moderation.review.spot_checks.rates import error_rates, removed_automatically, spot_checked

Period = tuple[datetime, datetime]
Kind = Decision.Kind


class Figure(NamedTuple):
    section: str
    # In the sections by category or origin, its key.
    name: str
    value: float | None
    unit: str = "count"
    low: float | None = None
    high: float | None = None
    # The number of cases behind a share, a median or an estimate.
    cases: int | None = None


def figures_for(since: date, until: date) -> list[Figure]:
    """Both days count whole, in UTC."""
    period = datetime.combine(since, time.min, UTC), datetime.combine(until, time.max, UTC)
    return [figure for part in (reports, removals, appeals, times, errors) for figure in part(period)]


def reports(period: Period) -> Iterator[Figure]:
    received = Report.objects.filter(created_at__range=period)
    yield Figure("reports", "posts", Post.objects.filter(created_at__range=period).count())
    yield Figure("reports", "reports", received.count())
    yield Figure("reports", "reported_posts", received.values("post").distinct().count())
    yield from counted("reports_by_category", received, "category")


def removals(period: Period) -> Iterator[Figure]:
    """A removal that was undone as a slip is left out. One that a later decision reversed is not."""
    rulings = Decision.objects.filter(created_at__range=period).rulings()
    removed = rulings.filter(outcome=Outcome.REMOVED).exclude(previous_outcome=Outcome.REMOVED)
    removed = removed.exclude(kind=Kind.APPEAL)
    total, automated = removed.count(), removed.filter(kind=Kind.AUTOMATIC).count()
    restored = rulings.filter(previous_outcome=Outcome.REMOVED, outcome=Outcome.KEPT).exclude(
        kind=Kind.APPEAL
    )
    yield Figure("removals", "removals", total)
    yield Figure("removals", "automated", automated)
    yield Figure("removals", "automated_share", automated / total if total else None, "share", cases=total)
    yield Figure("removals", "reversed_without_appeal", restored.count())
    yield from counted("removals_by_category", removed, "category")
    yield from counted("removals_by_origin", removed, "origin")


def appeals(period: Period) -> Iterator[Figure]:
    closed = Appeal.objects.filter(closed_at__range=period)
    results = dict(closed.values_list("status").annotate(Count("pk")))
    upheld, overturned = results.get(Appeal.Status.UPHELD, 0), results.get(Appeal.Status.REVERSED, 0)
    decided = upheld + overturned
    still_open = Appeal.objects.filter(created_at__lte=period[1]).exclude(closed_at__lte=period[1])
    yield Figure("appeals", "filed", Appeal.objects.filter(created_at__range=period).count())
    yield Figure("appeals", "upheld", upheld)
    yield Figure("appeals", "reversed", overturned)
    yield Figure(
        "appeals", "reversed_share", overturned / decided if decided else None, "share", cases=decided
    )
    yield Figure("appeals", "same_moderator", closed.filter(same_moderator=True).count())
    yield Figure("appeals", "lapsed", results.get(Appeal.Status.LAPSED, 0))
    yield Figure("appeals", "open", still_open.count())


def times(period: Period) -> Iterator[Figure]:
    queued = Decision.objects.filter(created_at__range=period, held_at__isnull=False).rulings()
    queued = queued.exclude(kind__in=[Kind.AUTOMATIC, Kind.APPEAL])
    answered = Appeal.objects.filter(closed_at__range=period, result__isnull=False)
    yield median("flag_to_decision", queued.filter(origin=Decision.Origin.MODEL), "held_at", "created_at")
    yield median("report_to_decision", queued.filter(origin=Decision.Origin.REPORT), "held_at", "created_at")
    yield median("appeal_to_result", answered, "created_at", "closed_at")


def errors(period: Period) -> Iterator[Figure]:
    posts = Post.objects.filter(created_at__range=period)
    rates = error_rates(posts)
    right = positive_share([spot_checked(posts.filter(removed_automatically()), Q(outcome=Outcome.REMOVED))])
    yield estimated("wrongly_flagged", rates.wrongly_flagged)
    yield estimated("missed", rates.missed)
    yield estimated("recall", rates.recall)
    yield estimated("wrongly_automated", right.complement() if right else None)


def counted(section: str, rows: QuerySet[Any], field: str) -> Iterator[Figure]:
    for key, count in rows.values_list(field).annotate(count=Count("pk")).order_by("-count", field):
        yield Figure(section, key, count)


def median(name: str, rows: QuerySet[Any], start: str, end: str) -> Figure:
    count = rows.count()
    if not count:
        return Figure("times", name, None, "seconds", cases=0)
    waits = rows.annotate(wait=F(end) - F(start)).order_by("wait").values_list("wait", flat=True)
    middle = [wait.total_seconds() for wait in waits[(count - 1) // 2 : count // 2 + 1]]
    return Figure("times", name, round(sum(middle) / len(middle)), "seconds", cases=count)


def estimated(name: str, estimate: Estimate | None) -> Figure:
    if estimate is None:
        return Figure("errors", name, None, "share", cases=0)
    return Figure("errors", name, estimate.value, "share", estimate.low, estimate.high, estimate.judged)
