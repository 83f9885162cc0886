import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.posts.models import OutcomeEvent


class FeedEntry(models.Model):
    """An event's place in the feed. Ids here rise in the order of commits, which events' own ids need not."""

    # Undoing an import deletes its events; entries without one are passed over.
    event = models.ForeignKey(
        OutcomeEvent, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    source = models.CharField(max_length=200)

    class Meta:
        indexes = [models.Index(fields=["source", "id"], name="feed_of_source")]


def new_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(24)).decode()


class Webhook(models.Model):
    url = models.CharField(_("address"), max_length=2000)
    source = models.CharField(
        _("source"),
        max_length=200,
        blank=True,
        help_text=_("Whose posts it hears of. Leave it empty for every source that has an API key."),
    )
    active = models.BooleanField(
        _("send events"), default=True, help_text=_("While this is off, events wait and none is lost.")
    )
    secret = models.CharField(max_length=100, default=new_secret)
    # Moved ahead while a worker sends to it, and while an unreachable receiver is left in peace.
    next_turn_at = models.DateTimeField(default=timezone.now)
    failed_turns = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        """Only the host, because a path may hold a token."""
        return urlsplit(self.url).netloc


class Delivery(models.Model):
    """One event for one webhook. Its payload is built when it is sent, and never stored."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    entry = models.ForeignKey(FeedEntry, models.PROTECT, related_name="+", db_index=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # None once it is delivered or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    tried_at = models.DateTimeField(null=True)
    # The receiver's last status code, or why there was none.
    answer = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["webhook", "due_at"], name="delivery_due", condition=Q(due_at__isnull=False)
            ),
            models.Index(fields=["webhook", "status", "id"], name="delivery_status"),
            models.Index(fields=["tried_at"], name="delivery_ended", condition=Q(due_at=None)),
        ]
