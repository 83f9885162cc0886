import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(allow_unicode=True, unique=True)),
                ("name", models.CharField(max_length=50, verbose_name="name")),
                ("description", models.CharField(blank=True, max_length=500, verbose_name="description")),
                (
                    "leads_to",
                    models.CharField(
                        choices=[("keep", "Keep"), ("remove", "Remove")],
                        default="remove",
                        max_length=10,
                        verbose_name="leads to",
                    ),
                ),
                (
                    "head_start",
                    models.PositiveSmallIntegerField(default=0, verbose_name="head start in hours"),
                ),
                ("offered", models.BooleanField(default=True, verbose_name="offered")),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "threshold",
                    models.FloatField(
                        blank=True,
                        help_text="From 0 to 1. Leave it empty to use each model's own threshold. Applies to new scores.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="flag from this score",
                    ),
                ),
                (
                    "default_language",
                    models.CharField(
                        default="en",
                        help_text="For posts that are too short to tell, such as a lone emoji.",
                        max_length=8,
                        verbose_name="default language",
                    ),
                ),
                (
                    "claim_minutes",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="A post that someone opened and left goes to the next person after this time.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="minutes until a claim expires",
                    ),
                ),
                (
                    "spot_check_share",
                    models.FloatField(
                        default=0.01,
                        help_text="From 0 to 1. This random sample joins the queue, and shows how much the model misses.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="share of unflagged posts to spot-check",
                    ),
                ),
                (
                    "votes_needed",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="votes that settle a dispute",
                    ),
                ),
                (
                    "double_check_share",
                    models.FloatField(
                        default=0.02,
                        help_text="From 0 to 1. Annotators vote on this random sample, which shows how well people agree.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="share of decisions to double-check",
                    ),
                ),
                (
                    "doubt_threshold",
                    models.FloatField(
                        blank=True,
                        default=0.8,
                        help_text="From 0 to 1. Leave it empty to dispute doubtful labels only by hand.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="dispute labels from this doubt",
                    ),
                ),
                (
                    "name_moderators",
                    models.BooleanField(default=False, verbose_name="show statistics on named moderators"),
                ),
                (
                    "auto_remove_from",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "retention_days",
                    models.PositiveIntegerField(
                        blank=True, null=True, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                ("guidelines", models.TextField(blank=True, max_length=50000, verbose_name="guidelines")),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=200)),
                ("upload", models.CharField(blank=True, max_length=60)),
                ("labels_upload", models.CharField(blank=True, max_length=60)),
                ("source", models.CharField(blank=True, max_length=200)),
                ("mapping", models.JSONField(default=dict)),
                ("day_first", models.BooleanField(null=True)),
                ("edits_confirmed", models.BooleanField(default=False)),
                ("queue_labelled", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Not started"),
                            ("running", "Importing"),
                            ("confirm", "Edits to confirm"),
                            ("done", "Done"),
                            ("failed", "Stopped"),
                            ("undoing", "Undoing"),
                            ("undone", "Undone"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("last_row", models.PositiveBigIntegerField(default=0)),
                ("added", models.PositiveIntegerField(default=0)),
                ("edited", models.PositiveIntegerField(default=0)),
                ("relabelled", models.PositiveIntegerField(default=0)),
                ("unchanged", models.PositiveIntegerField(default=0)),
                ("bad", models.PositiveIntegerField(default=0)),
                ("labelled", models.PositiveIntegerField(default=0)),
                ("edits_found", models.PositiveIntegerField(default=0)),
                ("edit_samples", models.JSONField(default=list)),
                ("spared", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportProblem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.PositiveBigIntegerField()),
                ("reason", models.TextField()),
                (
                    "part_of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="problems",
                        to="posts.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("offensive", models.BooleanField()),
                ("category", models.CharField(blank=True, max_length=50)),
                (
                    "target",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("untargeted", "Untargeted"),
                            ("individual", "Individual"),
                            ("group", "Group"),
                            ("other", "Other"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("imported", "Imported"),
                            ("decided", "Decided"),
                            ("voted", "Voted"),
                            ("suggested", "Suggested"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=200)),
                ("external_id", models.CharField(max_length=200)),
                ("language", models.CharField(blank=True, max_length=8)),
                ("language_given", models.BooleanField(default=False)),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("thread", models.CharField(blank=True, max_length=200)),
                ("parent", models.CharField(blank=True, max_length=200)),
                ("link", models.TextField(blank=True)),
                ("extra", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("erased_at", models.DateTimeField(null=True)),
                ("scoring_due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("scoring_attempts", models.PositiveSmallIntegerField(default=0)),
                ("score", models.FloatField(null=True)),
                ("flagged", models.BooleanField(null=True)),
                ("predicted_category", models.CharField(blank=True, max_length=50)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("held", "Held"),
                            ("cleared", "Cleared"),
                            ("kept", "Kept"),
                            ("removed", "Removed"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                (
                    "hold_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("flagged", "Flagged by the model"),
                            ("term", "Has a term that holds posts"),
                            ("language", "No model for this language"),
                            ("failed", "Scoring failed"),
                            ("edited", "Edited after it was decided"),
                            ("requested", "Sent for review"),
                            ("disputed", "Disputed"),
                            ("settled", "The votes call for another outcome"),
                            ("reported", "Reported by users"),
                            ("appealed", "Appealed"),
                            ("spot_check", "Spot check"),
                        ],
                        max_length=20,
                    ),
                ),
                ("held_at", models.DateTimeField(null=True)),
                ("queue_at", models.DateTimeField(null=True)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "claimed_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "imported_with",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="posts",
                        to="posts.import",
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="posts.label",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("author", models.CharField(blank=True, db_index=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="posts.post"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="revision",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="posts.revision"
            ),
        ),
        migrations.CreateModel(
            name="OutcomeEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("held", "Held"),
                            ("cleared", "Cleared"),
                            ("kept", "Kept"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "previous",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("held", "Held"),
                            ("cleared", "Cleared"),
                            ("kept", "Kept"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cause", models.CharField(max_length=20)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("published", models.BooleanField(default=False)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="posts.post"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="posts.revision"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="label",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="labels", to="posts.revision"
            ),
        ),
        migrations.CreateModel(
            name="ImportChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old_language", models.CharField(blank=True, max_length=8)),
                ("old_outcome", models.CharField(max_length=10)),
                ("old_hold_reason", models.CharField(blank=True, max_length=20)),
                (
                    "part_of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="posts.import"
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="posts.label",
                    ),
                ),
                (
                    "old_label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="posts.label",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="posts.post"
                    ),
                ),
                (
                    "old_revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="posts.revision"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="posts.revision"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("queue_at__isnull", False)), fields=["queue_at", "id"], name="post_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0), ("queue_at__isnull", False)),
                fields=["language", "queue_at", "id"],
                name="post_language_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0), ("queue_at__isnull", False)),
                fields=["source", "queue_at", "id"],
                name="post_source_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("scoring_due_at__isnull", False)),
                fields=["scoring_due_at"],
                name="post_scoring",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("claimed_by__isnull", False)), fields=["claimed_by"], name="post_claim"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("score__isnull", False)), fields=["score", "id"], name="post_score"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0), ("score__isnull", False)),
                fields=["outcome", "score", "id"],
                name="post_outcome_score",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["outcome", "id"], name="post_outcome"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["thread", "id"], name="post_thread"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["posted_at", "id"], name="post_time"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["imported_with", "id"], name="post_import"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0)), fields=["source", "id"], name="post_source"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0)), fields=["language", "id"], name="post_language"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0)), fields=["hold_reason", "id"], name="post_hold_reason"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("id__gt", 0), ("flagged", True)),
                fields=["predicted_category"],
                name="post_category",
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("source", "external_id"), name="post_identity"),
        ),
        migrations.AddIndex(
            model_name="outcomeevent",
            index=models.Index(
                condition=models.Q(("published", False)), fields=["id"], name="event_unpublished"
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(fields=["category"], name="label_category"),
        ),
    ]
