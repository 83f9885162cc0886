from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0004_index_previous_label"),
    ]

    operations = [
        migrations.AlterField(
            model_name="decision",
            name="hold_reason",
            field=models.CharField(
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
    ]
