"""Decisions and waiting times. Each set holds a post at most once."""

from datetime import datetime, timedelta

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.lookups import LessThan
from django.utils.translation import gettext_lazy as _

from moderation.posts.models import Post
from moderation.review.models import Decision

Kind = Decision.Kind
ANSWERS = (Kind.ACCEPT, Kind.OVERRIDE, Kind.RELABEL)
# Each band of waiting times ends before its limit.
LIMITS = [timedelta(hours=hours) for hours in (1, 6, 24, 72, 168)]
WAITS = [
    _("Under 1 hour"),
    _("1 to 6 hours"),
    _("6 to 24 hours"),
    _("1 to 3 days"),
    _("3 to 7 days"),
    _("7 days or more"),
]


def answers() -> QuerySet[Decision]:
    """Each post's latest standing decision for or against a model's verdict."""
    every = Decision.objects.standing().filter(kind__in=ANSWERS, prediction__isnull=False)
    return every.filter(~Exists(every.filter(post=OuterRef("post"), pk__gt=OuterRef("pk"))))


def taken_from_queue() -> QuerySet[Decision]:
    queued = Decision.objects.standing().filter(held_at__isnull=False)
    return queued.exclude(kind=Kind.AUTOMATIC)


def first_looks() -> QuerySet[Decision]:
    """The decision that ended each post's first wait in the queue."""
    every = taken_from_queue().exclude(kind=Kind.APPEAL)
    return every.filter(~Exists(every.filter(post=OuterRef("post"), pk__lt=OuterRef("pk"))))


def wait_band() -> Case:
    """A decision's place in WAITS."""
    bands = (
        When(LessThan(F("created_at"), F("held_at") + limit), then=band) for band, limit in enumerate(LIMITS)
    )
    return Case(*bands, default=len(LIMITS))


def in_queue() -> QuerySet[Post]:
    return Post.objects.filter(queue_at__isnull=False)


def waiting_at(moment: datetime) -> Q:
    since_decided = taken_from_queue().filter(held_at__lte=moment, created_at__gt=moment)
    return Q(pk__in=in_queue().filter(held_at__lte=moment).values("pk").union(since_decided.values("post")))
