from django.db import models
from django.utils import timezone

from moderation.accounts.models import User
from moderation.curation.models import LexiconVersion
from moderation.posts.models import Revision


class ModelVersion(models.Model):
    """One language's model as it was trained or shipped. Training under the same name adds a version."""

    name = models.CharField(max_length=100)
    language = models.CharField(max_length=8)
    # Identifies the model's files, and names their folder.
    fingerprint = models.CharField(max_length=64)
    built_in = models.BooleanField(default=False)
    recipe = models.CharField(max_length=20, blank=True)
    details = models.JSONField(default=dict)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name", "language", "fingerprint"],
                condition=models.Q(built_in=True),
                name="one_row_per_built_in_model",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.language}, {self.fingerprint[:8]})"


class Activation(models.Model):
    """An admin's choice of a language's model. The latest one counts."""

    version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="activations")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Prediction(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="predictions")
    model_version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="predictions")
    score = models.FloatField()
    # By the threshold in force at the time; terms play no part in it.
    flagged = models.BooleanField()
    category = models.CharField(max_length=50, blank=True)
    spans = models.JSONField(default=list)
    # The fast model scored, because the active model's encoder was not there.
    stand_in = models.BooleanField(default=False)
    awaits_rescoring = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["model_version"], condition=models.Q(awaits_rescoring=True), name="awaiting_rescoring"
            )
        ]


class Hit(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="hits")
    lexicon_version = models.ForeignKey(LexiconVersion, models.PROTECT, related_name="+", db_index=False)
    term = models.CharField(max_length=200, db_index=True)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    score = models.FloatField()
    always_flag = models.BooleanField(default=False)
