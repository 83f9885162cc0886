"""What a platform's users ask of the moderators."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User
from moderation.posts.models import Post, Revision
from moderation.review.models.decisions import Decision


class Report(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="reports")
    # The key of the policy's category that the reporter named; empty for anything else.
    category = models.CharField(max_length=50, blank=True)
    comment = models.TextField(blank=True)
    # A keyed hash, which tells reporters apart without naming them. Empty if the platform named nobody.
    reporter = models.CharField(max_length=32, blank=True, db_index=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


class Appeal(models.Model):
    """An author's objection to a removal. A post has at most one that is open."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        UPHELD = "upheld", _("Removal upheld")
        REVERSED = "reversed", _("Removal reversed")
        LAPSED = "lapsed", _("Lapsed: the post was erased")

    post = models.ForeignKey(Post, models.CASCADE, related_name="appeals")
    removal = models.OneToOneField(Decision, models.CASCADE, related_name="appeal")
    text = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    result = models.OneToOneField(Decision, models.SET_NULL, null=True, related_name="answered_appeal")
    # Someone who had removed the post decided, because the site had nobody else.
    same_moderator = models.BooleanField(default=False)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["post"], condition=Q(status="open"), name="one_open_appeal")
        ]
