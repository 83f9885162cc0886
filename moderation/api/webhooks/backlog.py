"""What the sweep asks about webhooks."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from moderation.api.models import Delivery, Webhook

DAYS_IN_LOG = 30


def due_webhooks() -> QuerySet[Webhook]:
    now = timezone.now()
    due = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=now)
    return Webhook.objects.filter(Exists(due), active=True, next_turn_at__lte=now)


def old_deliveries(spare_days: int = 0) -> QuerySet[Delivery]:
    before = timezone.now() - timedelta(days=DAYS_IN_LOG + spare_days)
    return Delivery.objects.filter(due_at=None, tried_at__lt=before)
