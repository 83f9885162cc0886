from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User
from moderation.jobs.models import Job
from moderation.posts.models import Label, Post, Revision


class Assignment(models.Model):
    """Posts that an admin sent to annotators. Each becomes a dispute."""

    name = models.CharField(max_length=100)
    # Empty for everybody.
    annotators = models.ManyToManyField(User, related_name="assignments")
    votes_needed = models.PositiveSmallIntegerField()
    is_random = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    stopped_at = models.DateTimeField(null=True)


class Dispute(models.Model):
    """A post whose label votes must settle. Change one only while its post is locked.

    It names no person, so that only a vote keeps its post when an import is undone.
    """

    class Reason(models.IntegerChoices):
        """Annotators get them in this order."""

        MODERATOR = 1, _("Disputed by a moderator")
        DOUBT = 2, _("Doubtful label")
        DOUBLE_CHECK = 3, _("Random double-check")
        ASSIGNED = 4, _("Assignment")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for votes")
        SPLIT = "split", _("Split")
        AGREED = "agreed", _("Settled by votes")
        ADJUDICATED = "adjudicated", _("Adjudicated")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        OUTDATED = "outdated", _("Ended by an edit or erasure")

    post = models.ForeignKey(Post, models.CASCADE, related_name="disputes")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    reason = models.PositiveSmallIntegerField(choices=Reason, default=Reason.MODERATOR)
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="disputes")
    # The post's label when the dispute was opened.
    label = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    votes_needed = models.PositiveSmallIntegerField(default=1)
    votes_missing = models.PositiveSmallIntegerField(default=1)
    # Open, but unlikely to get its votes.
    stalled = models.BooleanField(default=False)
    # When a worker looks again whether the post or the people have changed.
    check_at = models.DateTimeField(default=timezone.now)

    closed_at = models.DateTimeField(null=True)
    settled_label = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    replaced_label = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    note = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["post"], condition=Q(closed_at=None), name="one_open_dispute")
        ]
        indexes = [
            models.Index(fields=["status", "reason", "id"], name="dispute_order"),
            models.Index(fields=["check_at"], condition=Q(closed_at=None), name="dispute_check"),
            models.Index(fields=["closed_at"], condition=Q(closed_at__isnull=False), name="dispute_closed"),
        ]

    @property
    def votes_counted(self) -> int:
        return self.votes_needed - self.votes_missing

    @property
    def is_outdated(self) -> bool:
        return self.revision_id != self.post.revision_id or self.post.erased_at is not None

    def close(self, status: str) -> None:
        self.status, self.closed_at, self.stalled = status, timezone.now(), False


class Bookmark(models.Model):
    """The last label that had its chance to be double-checked. There is one row."""

    label_id = models.PositiveBigIntegerField(default=0)
