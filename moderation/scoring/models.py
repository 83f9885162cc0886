from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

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

    @property
    def is_word_list(self) -> bool:
        """The built-in `lexicon` has no files: it is the site's terms."""
        return self.built_in and self.name == "lexicon"


class Activation(models.Model):
    """The choice of a language's model. The latest one counts."""

    class Cause(models.TextChoices):
        START = "start", _("Starting model")
        PROMOTED = "promoted", _("Promoted")
        AUTOMATIC = "automatic", _("Promoted automatically")
        ROLLED_BACK = "rolled_back", _("Rolled back")

    version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="activations")
    cause = models.CharField(max_length=12, choices=Cause, default=Cause.PROMOTED)
    # Where a rollback leads. Rolling back again goes further back, not forth.
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["version"], condition=models.Q(cause="start"), name="one_start_per_model"
            )
        ]


class Comparison(models.Model):
    """Two models on the hold-out, as it was at the time."""

    candidate = models.ForeignKey(ModelVersion, models.CASCADE, related_name="comparisons")
    current = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    # Held-out posts that were compared, and those left out as copies or as known to a model.
    posts = models.PositiveIntegerField()
    offensive = models.PositiveIntegerField()
    left_out = models.PositiveIntegerField()
    # One of `classifiers.comparison.Finding`.
    finding = models.CharField(max_length=10)
    # By measure: the candidate's estimate, the current model's and their difference.
    measures = models.JSONField(default=dict)
    # By revision id, where the verdicts differ: the label, the candidate's verdict and both scores.
    differences = models.JSONField(default=dict)
    sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)


class Schedule(models.Model):
    """When candidates are trained unasked, and what becomes of them. There is one row."""

    class Interval(models.IntegerChoices):
        NEVER = 0, _("Only on request")
        DAILY = 1, _("Every day")
        WEEKLY = 7, _("Every week")
        MONTHLY = 30, _("Every 30 days")

    days = models.PositiveSmallIntegerField(
        _("train candidates"),
        choices=Interval,
        default=Interval.NEVER,
        help_text=_("A language without new labels is skipped."),
    )
    promote = models.BooleanField(
        _("Promote a clearly better candidate automatically"),
        default=False,
        # xgettext:no-python-format
        help_text=_("Only if the whole 95% interval of its gain is above zero."),
    )
    due_at = models.DateTimeField(null=True)
    last_label_id = models.PositiveBigIntegerField(default=0)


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
