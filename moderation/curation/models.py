from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lexicon import terms
from moderation.accounts.models import User
from moderation.curation.values import holds_posts
from moderation.jobs.models import Job


class Mode(models.TextChoices):
    FORMS = "forms", _("Word forms")
    EXACT = "exact", _("Exact word")
    SUBSTRING = "substring", _("Substring")


class Kind(models.TextChoices):
    """How a change to the lexicon came about."""

    STARTER = "starter", _("Starter lists")
    EDIT = "edit", _("Edit")
    IMPORT = "import", _("Import")
    PROPOSALS = "proposals", _("Approved proposals")
    ROLLBACK = "rollback", _("Rollback")


class LexiconVersion(models.Model):
    """One saved change to one language's terms. Only the first, the starter lists, has no language."""

    language = models.CharField(max_length=8, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    # An imported file's name, or the admin's reason.
    note = models.CharField(max_length=200, blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # The posts up to this id still have to be checked against the change.
    unchecked = models.PositiveBigIntegerField(default=0)
    # When the terms' hits were last counted.
    counted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind"], condition=models.Q(kind="starter"), name="one_start")
        ]


class Term(models.Model):
    """A term as it is now. Change terms only through `changes.save_changes`."""

    language = models.CharField(max_length=8)
    text = models.CharField(max_length=200)
    key = models.TextField()
    score = models.FloatField()
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.FORMS)
    exceptions = models.JSONField(default=list)
    always_flag = models.BooleanField(default=False)

    # Counted from time to time: posts with a hit, those of them that people labelled, and the offensive ones.
    posts = models.PositiveIntegerField(default=0)
    judged = models.PositiveIntegerField(default=0)
    upheld = models.PositiveIntegerField(default=0)
    suggested_score = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "key"], name="term_identity")]

    def value(self) -> terms.Term:
        return terms.Term(self.text, self.score, self.mode, tuple(self.exceptions), self.always_flag)  # type: ignore[arg-type]

    @property
    def holds_posts(self) -> bool:
        return holds_posts(self.value(), self.language)

    @property
    def upheld_share(self) -> float | None:
        return self.upheld / self.judged if self.judged else None


class TermChange(models.Model):
    version = models.ForeignKey(LexiconVersion, models.CASCADE, related_name="changes")
    key = models.TextField(db_index=True)
    # None where the term was not, or is no longer, in the lexicon.
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)


class Draft(models.Model):
    """A change that waits for its admin to see the preview."""

    language = models.CharField(max_length=8)
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.CharField(max_length=200, blank=True)
    base = models.ForeignKey(LexiconVersion, models.CASCADE, related_name="+")
    # Each is a term's key, and the term before and after.
    changes = models.JSONField()
    # What an import left out: terms that need a separate yes, and rows that could not be read.
    held_back = models.JSONField(default=list)
    problems = models.JSONField(default=dict)
    preview = models.JSONField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    saved = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)


class Proposal(models.Model):
    class Origin(models.TextChoices):
        ENCODER = "encoder", _("A hub encoder")
        POSTS = "posts", _("Vectors trained on the stored posts")
        FILE = "file", _("A word2vec or fastText file")
        DECISIONS = "decisions", _("Decisions")
        MODERATOR = "moderator", _("A moderator")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    language = models.CharField(max_length=8)
    text = models.CharField(max_length=200)
    key = models.TextField()
    score = models.FloatField()
    origin = models.CharField(max_length=10, choices=Origin)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    seed = models.CharField(max_length=200, blank=True)
    similarity = models.FloatField(null=True)
    chi_squared = models.FloatField(null=True)
    # The ids of a few posts that hold the words.
    examples = models.JSONField(default=list)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "key"], name="proposed_once")]
