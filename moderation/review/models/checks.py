from django.db import models
from django.utils import timezone

from moderation.posts.models import Revision
from moderation.scoring.models import ModelVersion


class SpotCheck(models.Model):
    """A text that was drawn at random for a person to judge. Its label is the result."""

    revision = models.OneToOneField(Revision, models.CASCADE, related_name="spot_check")
    # The chance that it had of being drawn.
    probability = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)


class ApprovedModel(models.Model):
    """A model whose precision the admin saw when turning automatic removal on. No other removes posts."""

    version = models.OneToOneField(ModelVersion, models.CASCADE, related_name="+")
