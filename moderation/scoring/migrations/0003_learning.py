import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_stand_ins"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("posts", models.PositiveIntegerField()),
                ("offensive", models.PositiveIntegerField()),
                ("left_out", models.PositiveIntegerField()),
                ("finding", models.CharField(max_length=10)),
                ("measures", models.JSONField(default=dict)),
                ("differences", models.JSONField(default=dict)),
                ("sample", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "days",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Only on request"),
                            (1, "Every day"),
                            (7, "Every week"),
                            (30, "Every 30 days"),
                        ],
                        default=0,
                        help_text="A language without new labels is skipped.",
                        verbose_name="train candidates",
                    ),
                ),
                (
                    "promote",
                    models.BooleanField(
                        default=False,
                        help_text="Only if the whole 95% interval of its gain is above zero.",
                        verbose_name="Promote a clearly better candidate automatically",
                    ),
                ),
                ("due_at", models.DateTimeField(null=True)),
                ("last_label_id", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="activation",
            name="cause",
            field=models.CharField(
                choices=[
                    ("start", "Starting model"),
                    ("promoted", "Promoted"),
                    ("automatic", "Promoted automatically"),
                    ("rolled_back", "Rolled back"),
                ],
                default="promoted",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="activation",
            name="previous",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scoring.activation",
            ),
        ),
        migrations.AddConstraint(
            model_name="activation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cause", "start")), fields=("version",), name="one_start_per_model"
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="candidate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="comparisons",
                to="scoring.modelversion",
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="current",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scoring.modelversion"
            ),
        ),
    ]
