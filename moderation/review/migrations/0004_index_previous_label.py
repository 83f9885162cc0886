import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("posts", "0003_key_indexes"),
        ("review", "0003_reports_and_appeals"),
    ]

    operations = [
        migrations.AlterField(
            model_name="decision",
            name="previous_label",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="posts.label"
            ),
        ),
    ]
