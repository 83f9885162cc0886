from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_apikey"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(
                blank=True,
                choices=[("", "As my browser"), ("en", "English"), ("de", "Deutsch")],
                default="",
                max_length=8,
                verbose_name="language",
            ),
        ),
    ]
