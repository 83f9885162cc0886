from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("posts", "0001_initial"),
        ("scoring", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="prediction",
            name="awaits_rescoring",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="prediction",
            name="stand_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="prediction",
            index=models.Index(
                condition=models.Q(("awaits_rescoring", True)),
                fields=["model_version"],
                name="awaiting_rescoring",
            ),
        ),
    ]
