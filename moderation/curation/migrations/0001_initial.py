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
            name="LexiconVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=8)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("starter", "Starter lists"),
                            ("edit", "Edit"),
                            ("import", "Import"),
                            ("proposals", "Approved proposals"),
                            ("rollback", "Rollback"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("unchecked", models.PositiveBigIntegerField(default=0)),
                ("counted_at", models.DateTimeField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("starter", "Starter lists"),
                            ("edit", "Edit"),
                            ("import", "Import"),
                            ("proposals", "Approved proposals"),
                            ("rollback", "Rollback"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                ("changes", models.JSONField()),
                ("held_back", models.JSONField(default=list)),
                ("problems", models.JSONField(default=dict)),
                ("preview", models.JSONField(null=True)),
                ("saved", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "base",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="curation.lexiconversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("text", models.CharField(max_length=200)),
                ("key", models.TextField()),
                ("score", models.FloatField()),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("encoder", "A hub encoder"),
                            ("posts", "Vectors trained on the stored posts"),
                            ("file", "A word2vec or fastText file"),
                            ("decisions", "Decisions"),
                            ("moderator", "A moderator"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("approved", "Approved"), ("rejected", "Rejected")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("seed", models.CharField(blank=True, max_length=200)),
                ("similarity", models.FloatField(null=True)),
                ("chi_squared", models.FloatField(null=True)),
                ("examples", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("text", models.CharField(max_length=200)),
                ("key", models.TextField()),
                ("score", models.FloatField()),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("forms", "Word forms"),
                            ("exact", "Exact word"),
                            ("substring", "Substring"),
                        ],
                        default="forms",
                        max_length=10,
                    ),
                ),
                ("exceptions", models.JSONField(default=list)),
                ("always_flag", models.BooleanField(default=False)),
                ("posts", models.PositiveIntegerField(default=0)),
                ("judged", models.PositiveIntegerField(default=0)),
                ("upheld", models.PositiveIntegerField(default=0)),
                ("suggested_score", models.FloatField(null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("language", "key"), name="term_identity")],
            },
        ),
        migrations.CreateModel(
            name="TermChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(db_index=True)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="curation.lexiconversion",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="lexiconversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "starter")), fields=("kind",), name="one_start"
            ),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(fields=("language", "key"), name="proposed_once"),
        ),
    ]
