from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.models import User

# True of every post. An index with this condition serves only the queries that state it. That keeps SQLite
# from choosing it for others: it takes any equality for selective, even a source that all posts share.
LISTED = Q(id__gt=0)
QUEUED = LISTED & Q(queue_at__isnull=False)


class Outcome(models.TextChoices):
    PENDING = "pending", _("Pending")
    HELD = "held", _("Held")
    CLEARED = "cleared", _("Cleared")
    KEPT = "kept", _("Kept")
    REMOVED = "removed", _("Removed")


class HoldReason(models.TextChoices):
    """Why a post needs a person."""

    FLAGGED = "flagged", _("Flagged by the model")
    TERM = "term", _("Has a term that holds posts")
    LANGUAGE = "language", _("No model for this language")
    FAILED = "failed", _("Scoring failed")
    EDITED = "edited", _("Edited after it was decided")
    REQUESTED = "requested", _("Sent for review")
    DISPUTED = "disputed", _("Disputed")
    SETTLED = "settled", _("The votes call for another outcome")
    REPORTED = "reported", _("Reported by users")
    APPEALED = "appealed", _("Appealed")
    SPOT_CHECK = "spot_check", _("Spot check")


class Post(models.Model):
    """Change a stored post only inside `states.changing`, which keeps its version and events right."""

    source = models.CharField(max_length=200)
    external_id = models.CharField(max_length=200)
    # Set in the transaction that creates the post, so never None afterwards.
    # Without an index here and on `label`, checking the keys scans all posts for each row added or deleted.
    revision = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    # Empty until given or detected.
    language = models.CharField(max_length=8, blank=True)
    language_given = models.BooleanField(default=False)
    # The platform's time if given, else the time of arrival.
    posted_at = models.DateTimeField(default=timezone.now)
    thread = models.CharField(max_length=200, blank=True)
    # The parent's id in the same source; the parent may arrive later, or never.
    parent = models.CharField(max_length=200, blank=True)
    link = models.TextField(blank=True)
    extra = models.JSONField(default=dict)
    imported_with = models.ForeignKey(
        "Import", models.PROTECT, null=True, related_name="posts", db_index=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    # An erased post keeps its row, so that counts stay right and importing it again brings nothing back.
    erased_at = models.DateTimeField(null=True)

    # When a worker should take the post (again); None once that is done.
    scoring_due_at = models.DateTimeField(null=True, default=timezone.now)
    scoring_attempts = models.PositiveSmallIntegerField(default=0)
    # The verdict on the current revision, copied from its prediction so that lists need no join.
    score = models.FloatField(null=True)
    flagged = models.BooleanField(null=True)
    predicted_category = models.CharField(max_length=50, blank=True)

    label = models.ForeignKey("Label", models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PENDING)
    # On a pending post: it is to be held whatever its score.
    hold_reason = models.CharField(max_length=20, choices=HoldReason, blank=True)
    held_at = models.DateTimeField(null=True)
    # The queue is the posts that have this, earliest first: `held_at` less a head start for urgency.
    queue_at = models.DateTimeField(null=True)
    claimed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    claimed_until = models.DateTimeField(null=True)
    # Rises whenever what a moderator sees changes, so that a stale decision is refused.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "external_id"], name="post_identity")]
        indexes = [
            models.Index(fields=["queue_at", "id"], name="post_queue", condition=Q(queue_at__isnull=False)),
            models.Index(fields=["language", "queue_at", "id"], name="post_language_queue", condition=QUEUED),
            models.Index(fields=["source", "queue_at", "id"], name="post_source_queue", condition=QUEUED),
            models.Index(
                fields=["scoring_due_at"], name="post_scoring", condition=Q(scoring_due_at__isnull=False)
            ),
            models.Index(fields=["claimed_by"], name="post_claim", condition=Q(claimed_by__isnull=False)),
            models.Index(fields=["score", "id"], name="post_score", condition=Q(score__isnull=False)),
            models.Index(
                fields=["outcome", "score", "id"],
                name="post_outcome_score",
                condition=LISTED & Q(score__isnull=False),
            ),
            models.Index(fields=["outcome", "id"], name="post_outcome"),
            models.Index(fields=["thread", "id"], name="post_thread"),
            models.Index(fields=["posted_at", "id"], name="post_time"),
            models.Index(fields=["imported_with", "id"], name="post_import"),
            models.Index(fields=["source", "id"], name="post_source", condition=LISTED),
            models.Index(fields=["language", "id"], name="post_language", condition=LISTED),
            models.Index(fields=["hold_reason", "id"], name="post_hold_reason", condition=LISTED),
            models.Index(
                fields=["predicted_category"], name="post_category", condition=LISTED & Q(flagged=True)
            ),
        ]

    @property
    def current(self) -> "Revision":
        assert self.revision is not None
        return self.revision

    @property
    def current_id(self) -> int:
        assert self.revision_id is not None
        return self.revision_id

    @property
    def judgement(self) -> "Label | None":
        """The label, unless it is only a platform's suggestion."""
        return self.label if self.label and self.label.origin != Label.Origin.SUGGESTED else None

    @property
    def category(self) -> str:
        """The label's category, or without a label the model's if it flagged the post."""
        if self.label:
            return self.label.category
        return self.predicted_category if self.flagged else ""

    @property
    def extra_fields(self) -> list[tuple[str, object]]:
        """For templates, where a field named "items" would hide `extra.items`."""
        return list(self.extra.items())

    @property
    def web_link(self) -> str:
        """The link if it is safe to click; other schemes can run script."""
        return self.link if self.link.lower().startswith(("https://", "http://")) else ""


class Revision(models.Model):
    """The only place that holds a post's text and author."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    text = models.TextField()
    author = models.CharField(max_length=200, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)


class Label(models.Model):
    """Never edited: a new label takes its place as the post's."""

    class Origin(models.TextChoices):
        IMPORTED = "imported", _("Imported")
        DECIDED = "decided", _("Decided")
        VOTED = "voted", _("Voted")
        SUGGESTED = "suggested", _("Suggested")

    class Target(models.TextChoices):
        UNTARGETED = "untargeted", _("Untargeted")
        INDIVIDUAL = "individual", _("Individual")
        GROUP = "group", _("Group")
        OTHER = "other", _("Other")

    BY_PEOPLE = (Origin.DECIDED, Origin.VOTED)

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="labels")
    offensive = models.BooleanField()
    category = models.CharField(max_length=50, blank=True)
    target = models.CharField(max_length=12, choices=Target, blank=True)
    origin = models.CharField(max_length=10, choices=Origin)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["category"], name="label_category")]


class OutcomeEvent(models.Model):
    """A change of a post's outcome. A reversal is a new event."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="events")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=10, choices=Outcome)
    previous = models.CharField(max_length=10, choices=Outcome)
    # Such as "scoring", "edit", "decision", "bulk" or "undo".
    cause = models.CharField(max_length=20)
    at = models.DateTimeField(default=timezone.now)
    # Whether the event has been given its place in the API's feed.
    published = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], name="event_unpublished", condition=Q(published=False))]
