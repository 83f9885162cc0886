from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User
from moderation.jobs.models import Job

# A command that has reported nothing for this long was killed.
SILENCE = timedelta(minutes=2)


class Import(models.Model):
    """One file's way into the site. Its counts are saved with each batch, so they hold after a crash."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Not started")
        RUNNING = "running", _("Importing")
        CONFIRM = "confirm", _("Edits to confirm")
        DONE = "done", _("Done")
        FAILED = "failed", _("Stopped")
        UNDOING = "undoing", _("Undoing")
        UNDONE = "undone", _("Undone")

    file_name = models.CharField(max_length=200)
    # The uploaded files' names in `folder`. Empty for a command's import, and once they are deleted.
    upload = models.CharField(max_length=60, blank=True)
    labels_upload = models.CharField(max_length=60, blank=True)
    # Empty for an export whose posts keep their own sources.
    source = models.CharField(max_length=200, blank=True)
    mapping = models.JSONField(default=dict)
    day_first = models.BooleanField(null=True)
    edits_confirmed = models.BooleanField(default=False)
    queue_labelled = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    error = models.TextField(blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Where a resumed import goes on.
    last_row = models.PositiveBigIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    edited = models.PositiveIntegerField(default=0)
    relabelled = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    bad = models.PositiveIntegerField(default=0)
    # Of the added, edited and relabelled posts, those that came with a label.
    labelled = models.PositiveIntegerField(default=0)
    # While the status is "confirm": how many edits the file holds, and the first few as row and post.
    edits_found = models.PositiveIntegerField(default=0)
    edit_samples = models.JSONField(default=list)
    # Posts that an undo left as they are, because people have worked on them.
    spared = models.PositiveIntegerField(default=0)

    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.file_name} (import {self.pk})"

    @staticmethod
    def folder() -> Path:
        return Path(settings.FLAGDESK_HOME) / "uploads"

    @property
    def stored(self) -> int:
        return self.added + self.edited + self.relabelled

    @property
    def under_way(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.UNDOING)

    @property
    def can_be_undone(self) -> bool:
        if self.status == self.Status.UNDOING:
            return self.interrupted
        return self.status == self.Status.RUNNING or (self.stored > 0 and self.status != self.Status.UNDONE)

    @property
    def interrupted(self) -> bool:
        """Under way, but with nothing left that would carry it on."""
        if not self.under_way:
            return False
        return self.job.finished if self.job else self.updated_at < timezone.now() - SILENCE


class ImportProblem(models.Model):
    """A row that was left out."""

    part_of = models.ForeignKey(Import, models.CASCADE, related_name="problems")
    row = models.PositiveBigIntegerField()
    reason = models.TextField()


class ImportChange(models.Model):
    """An edit or new label that an import gave a stored post, with what is needed to take it back."""

    part_of = models.ForeignKey(Import, models.CASCADE, related_name="changes")
    post = models.ForeignKey("Post", models.CASCADE, related_name="+")
    revision = models.ForeignKey("Revision", models.CASCADE, related_name="+")
    label = models.ForeignKey("Label", models.CASCADE, null=True, related_name="+")
    old_revision = models.ForeignKey("Revision", models.CASCADE, related_name="+")
    old_label = models.ForeignKey("Label", models.CASCADE, null=True, related_name="+")
    # Empty if it was detected.
    old_language = models.CharField(max_length=8, blank=True)
    old_outcome = models.CharField(max_length=10)
    old_hold_reason = models.CharField(max_length=20, blank=True)
