from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    task = models.CharField(max_length=60)
    queue = models.CharField(max_length=20)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    # Queued: when it may start. Running: when it counts as abandoned, unless its worker renews this.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    message = models.TextField(blank=True)
    # Its messages are in the language of whoever started it.
    language = models.CharField(max_length=8, default="en")
    result = models.JSONField(null=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["queue", "due_at"]), models.Index(fields=["task", "status"])]

    @property
    def finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)

    def report(self, done: int, total: int, message: str = "") -> None:
        """Record progress; this fits the libraries' `Progress` callback."""
        self.done, self.total, self.message = done, total, message
        self.save(update_fields=["done", "total", "message"])


class Heartbeat(models.Model):
    """Shows that a worker process serves a queue."""

    host = models.CharField(max_length=255)
    process = models.PositiveIntegerField()
    queue = models.CharField(max_length=20)
    seen_at = models.DateTimeField()
