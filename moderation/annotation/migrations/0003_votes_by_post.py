from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0002_votes"),
        ("posts", "0003_key_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="vote",
            name="vote_pool",
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(fields=["pool", "revision"], name="vote_pool"),
        ),
    ]
