"""The backlog, waiting times and decisions."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from math import ceil
from typing import Any

from django.db.models import Count, DateField, Min, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from moderation.insights.transparency.figures import median
from moderation.posts.models import Policy, Post
from moderation.review.counted import work
from moderation.review.counted.filters import NO_REASON
from moderation.review.models import Decision

MOST_PERIODS = 14
MOST_TERMS = 8
OVERRIDE = Q(kind=Decision.Kind.OVERRIDE)


def periods(first: date, last: date) -> list[tuple[date, date]]:
    """Runs of equally many days, each with its first and last day. The latest ends on `last`."""
    days = (last - first).days + 1
    length = ceil(days / MOST_PERIODS)
    ends = [last - timedelta(days=back) for back in reversed(range(0, days, length))]
    return [(end - timedelta(days=length - 1), end) for end in ends]


def backlog(posts: QuerySet[Post], policy: Policy) -> dict[str, Any]:
    now = timezone.now()
    waiting = posts.filter(pk__in=work.in_queue().values("pk"))
    edges = [None, *(now - limit for limit in work.LIMITS), None]
    ages = []
    for until, after in pairwise(edges):
        bounds = {"held_at__lte": until, "held_at__gt": after}
        count = waiting.filter(**{name: moment for name, moment in bounds.items() if moment}).count()
        ages.append([after and after.isoformat(), until and until.isoformat(), count])

    oldest = waiting.aggregate(at=Min("held_at"))["at"]
    earlier = of(posts, work.taken_from_queue()).aggregate(at=Min("held_at"))["at"]
    trend = []
    if first := min(filter(None, [oldest, earlier]), default=None):
        for _start, day in periods(min(first, now).date(), now.date()):
            moment = min(datetime.combine(day, time.max, UTC), now)
            trend.append([moment.isoformat(), posts.filter(work.waiting_at(moment)).count()])
    return {
        "posts": sum(count for *_, count in ages),
        "longest": round((now - oldest).total_seconds()) if oldest else None,
        "ages": ages,
        "trend": trend,
    }


def waits(posts: QuerySet[Post], policy: Policy) -> dict[str, Any]:
    decided = of(posts, work.first_looks())
    counts = dict(decided.annotate(band=work.wait_band()).values_list("band").annotate(Count("pk")))
    return {
        "median": median("", decided, "held_at", "created_at").value,
        "bands": [counts.get(band, 0) for band in range(len(work.WAITS))],
    }


def decisions(posts: QuerySet[Post], policy: Policy) -> dict[str, Any]:
    answers = of(posts, work.answers())
    daily = list(answers.values_list(Cast("created_at", DateField()), "kind").annotate(Count("pk")))
    days = [day for day, *_ in daily]

    def by_kind(first: date = date.min, last: date = date.max) -> list[int]:
        inside = [(kind, count) for day, kind, count in daily if first <= day <= last]
        return [sum(count for kind, count in inside if kind == wanted) for wanted in work.ANSWERS]

    spans = periods(min(days), max(days)) if days else []
    reasons = Counter(dict(answers.filter(OVERRIDE).values_list("reason").annotate(Count("pk"))))
    return {
        "totals": by_kind(),
        "periods": [[str(first), str(last), by_kind(first, last)] for first, last in spans],
        "reasons": [[reason or NO_REASON, count] for reason, count in reasons.most_common()],
        "terms": overridden_terms(answers),
        "moderators": by_moderator(answers) if policy.name_moderators else [],
    }


def overridden_terms(answers: QuerySet[Decision]) -> list[list[Any]]:
    """Each with the overridden posts that hold it, and all decided posts that do."""
    rows = answers.filter(revision__hits__isnull=False).values_list("revision__hits__term")
    counted = rows.annotate(
        overridden=Count("pk", filter=OVERRIDE, distinct=True), decided=Count("pk", distinct=True)
    )
    most = counted.filter(overridden__gt=0).order_by("-overridden", "decided", "revision__hits__term")
    return [list(row) for row in most[:MOST_TERMS]]


def by_moderator(answers: QuerySet[Decision]) -> list[list[Any]]:
    counts = {kind.value: Count("pk", filter=Q(kind=kind)) for kind in work.ANSWERS}
    rows = answers.values_list("moderator", "moderator__username").annotate(**counts)
    return [[pk, name, kinds] for pk, name, *kinds in rows.order_by("moderator__username")]


def of(posts: QuerySet[Post], rows: QuerySet[Decision]) -> QuerySet[Decision]:
    return rows.filter(post__in=posts) if posts.query.has_filters() else rows
