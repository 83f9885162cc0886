from django.db import models
from django.utils import timezone

from moderation.posts.models import Label, Post


class Doubt(models.Model):
    """The evidence against a label. A label with none has no row."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="doubt")
    label = models.ForeignKey(Label, models.CASCADE, related_name="+")
    doubt = models.FloatField(db_index=True)
    suggested = models.BooleanField()
    # Each has a "kind", and the numbers or post ids that annotation/reason.html shows.
    reasons = models.JSONField(default=list)
    dismissed = models.BooleanField(default=False)


class DoubtRun(models.Model):
    """A finished pass over all labels."""

    last_label_id = models.PositiveBigIntegerField()
    labels = models.PositiveIntegerField()
    disputed = models.PositiveIntegerField()
    finished_at = models.DateTimeField(default=timezone.now)
