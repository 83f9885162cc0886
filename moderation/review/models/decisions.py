from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User
from moderation.posts.models import HoldReason, Label, Outcome, Post, Revision
from moderation.scoring.models import Prediction


class Batch(models.Model):
    """Decisions that were made together, and can be reversed together."""

    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self) -> Self:
        """Those that are no undo, and have not been undone."""
        # Given `undoes=None`, SQLite takes that unique index for selective and reads all of it.
        return self.filter(undone_by=None).exclude(kind=Decision.Kind.UNDO)

    def rulings(self) -> Self:
        """The standing ones that kept or removed a text."""
        return self.standing().exclude(kind=Decision.Kind.DISPUTE)


class Decision(models.Model):
    """Never edited: undoing one adds another."""

    class Kind(models.TextChoices):
        ACCEPT = "accept", _("Accepted")
        OVERRIDE = "override", _("Overridden")
        RELABEL = "relabel", _("Relabelled")
        DISPUTE = "dispute", _("Disputed")
        UNDO = "undo", _("Undone")
        APPEAL = "appeal", _("Appeal decided")
        AUTOMATIC = "automatic", _("Removed automatically")

    class Origin(models.TextChoices):
        """What brought the post to a decision."""

        REPORT = "report", _("A user's report")
        MODEL = "model", _("Flagged by the model or a term")
        SPOT_CHECK = "spot_check", _("Spot check")
        OTHER = "other", _("Found by a moderator")

    class Reason(models.TextChoices):
        """Why the model was wrong."""

        RHETORICAL = "rhetorical", _("Rhetorical question")
        SWEAR_WORD = "swear_word", _("Harmless swear word")
        HUMOUR = "humour", _("Humour or irony")
        RARE_WORD = "rare_word", _("Rare or disguised word")
        TOO_SHORT = "too_short", _("Too short to tell")
        QUOTED = "quoted", _("Quotes or rejects abuse")
        IDENTITY = "identity", _("Only names a group")
        OTHER = "other", _("Something else")

    post = models.ForeignKey(Post, models.CASCADE, related_name="decisions")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="decisions")
    prediction = models.ForeignKey(Prediction, models.PROTECT, null=True, related_name="decisions")
    moderator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # The post's label and outcome afterwards.
    label = models.ForeignKey(Label, models.PROTECT, null=True, related_name="decisions")
    outcome = models.CharField(max_length=10, choices=Outcome)
    # The label's category, or for an automatic removal the model's.
    category = models.CharField(max_length=50, blank=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.OTHER)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    note = models.CharField(max_length=500, blank=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="decisions")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    # The post's state before, which an undo brings back.
    previous_label = models.ForeignKey(Label, models.PROTECT, null=True, related_name="+")
    previous_outcome = models.CharField(max_length=10, choices=Outcome)
    hold_reason = models.CharField(max_length=20, choices=HoldReason, blank=True)
    held_at = models.DateTimeField(null=True)
    queue_at = models.DateTimeField(null=True)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["revision"], condition=models.Q(kind="automatic"), name="automatic_removals")
        ]


class Skip(models.Model):
    """A queued post that one moderator leaves to the others."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="skips", db_index=False)
    moderator = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "moderator"], name="one_skip_each")]
