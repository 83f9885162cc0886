import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('posts', '0002_imports'),
    ]

    operations = [
        migrations.AddField(
            model_name='outcomeevent',
            name='published',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='outcomeevent',
            name='revision',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='posts.revision'),
        ),
        migrations.AlterField(
            model_name='post',
            name='label',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='posts.label'),
        ),
        migrations.AlterField(
            model_name='post',
            name='revision',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='posts.revision'),
        ),
        migrations.AddIndex(
            model_name='outcomeevent',
            index=models.Index(condition=models.Q(('published', False)), fields=['id'], name='event_unpublished'),
        ),
    ]
