from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User
from moderation.annotation.models.disputes import Dispute
from moderation.jobs.models import Job
from moderation.posts.models import Import, Label, Post, Revision


class VoteImport(models.Model):
    file_name = models.CharField(max_length=200)
    source = models.CharField(max_length=200)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # The posts and labels that came with the votes.
    posts = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")
    added = models.PositiveIntegerField(default=0)
    known = models.PositiveIntegerField(default=0)
    bad = models.PositiveIntegerField(default=0)
    # The first of the bad rows, as sentences.
    problems = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)


class Vote(models.Model):
    """One person's blind label. Correcting it retracts it and adds another."""

    class Pool(models.TextChoices):
        """How the post came to a vote. Agreement differs so much between these that they are never mixed."""

        RANDOM = "random", _("Random posts")
        DISPUTED = "disputed", _("Disputed posts")
        ASSIGNED = "assigned", _("Other assignments")
        IMPORTED = "imported", _("Imported votes")

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="votes")
    pool = models.CharField(max_length=10, choices=Pool)
    # A vote cast here has a dispute and a user; one from a file has an import and a name.
    dispute = models.ForeignKey(Dispute, models.CASCADE, null=True, related_name="votes")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    imported_with = models.ForeignKey(VoteImport, models.CASCADE, null=True, related_name="votes")
    name = models.CharField(max_length=200, blank=True)
    # None is "cannot tell".
    offensive = models.BooleanField(null=True)
    category = models.CharField(max_length=50, blank=True)
    target = models.CharField(max_length=12, choices=Label.Target, blank=True)
    comment = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    retracted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["revision", "user"], condition=Q(retracted_at=None), name="one_vote_each"
            ),
            models.UniqueConstraint(
                fields=["revision", "name"], condition=Q(user=None), name="one_imported_vote_each"
            ),
        ]
        indexes = [
            models.Index(fields=["pool", "revision"], name="vote_pool"),
            models.Index(fields=["user", "id"], name="vote_user"),
        ]


class Claim(models.Model):
    """The dispute that a person has open, which reserves one of its missing votes."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    dispute = models.ForeignKey(Dispute, models.SET_NULL, null=True, related_name="claims")
    until = models.DateTimeField()


class Sighting(models.Model):
    """A page showed this person the post's score, highlights or labels, so they cannot vote blind on it."""

    # Without a constraint, as having been looked at must not keep a post when its import is undone.
    post = models.ForeignKey(Post, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "user"], name="one_sighting_each")]
