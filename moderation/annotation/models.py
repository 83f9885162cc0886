from django.db import models
from django.utils import timezone

from moderation.accounts.models import User
from moderation.posts.models import Post, Revision


class Dispute(models.Model):
    """A post whose label votes must settle."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="disputes")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    opened_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
