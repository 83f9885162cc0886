import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('posts', '0005_old_language'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='post',
            name='post_queue',
        ),
        migrations.RemoveIndex(
            model_name='post',
            name='post_score',
        ),
        migrations.RemoveIndex(
            model_name='post',
            name='post_outcome',
        ),
        migrations.RemoveIndex(
            model_name='post',
            name='post_thread',
        ),
        migrations.RemoveIndex(
            model_name='post',
            name='post_time',
        ),
        migrations.AlterField(
            model_name='post',
            name='imported_with',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='posts', to='posts.import'),
        ),
        migrations.AddIndex(
            model_name='label',
            index=models.Index(fields=['category'], name='label_category'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('queue_at__isnull', False)), fields=['queue_at', 'id'], name='post_queue'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0), ('queue_at__isnull', False)), fields=['language', 'queue_at', 'id'], name='post_language_queue'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('score__isnull', False)), fields=['score', 'id'], name='post_score'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0), ('score__isnull', False)), fields=['outcome', 'score', 'id'], name='post_outcome_score'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['outcome', 'id'], name='post_outcome'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['thread', 'id'], name='post_thread'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['posted_at', 'id'], name='post_time'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['imported_with', 'id'], name='post_import'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0)), fields=['source', 'id'], name='post_source'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0)), fields=['language', 'id'], name='post_language'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0)), fields=['hold_reason', 'id'], name='post_hold_reason'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('id__gt', 0), ('flagged', True)), fields=['predicted_category'], name='post_category'),
        ),
    ]
