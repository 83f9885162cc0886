"""Which posts have outlived the retention period."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from moderation.accounts.models import AuditEntry
from moderation.posts.models import Policy, Post
from moderation.review.models import Appeal

MAX_DAYS = 36_500


def midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)


def older_than(days: int) -> QuerySet[Post]:
    """By their arrival here, so that an imported archive is not erased before anyone has seen it."""
    return Post.objects.filter(erased_at=None, created_at__lt=midnight() - timedelta(days=days))


def expired(days: int) -> QuerySet[Post]:
    return older_than(days).exclude(pk__in=Appeal.objects.filter(status=Appeal.Status.OPEN).values("post"))


def is_due() -> bool:
    """Once a day."""
    if not Policy.objects.filter(retention_days__isnull=False).exists():
        return False
    return not AuditEntry.objects.filter(action="apply_retention", at__gte=midnight()).exists()
