import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('posts', '0004_alter_post_hold_reason'),
    ]

    operations = [
        migrations.AddField(
            model_name='importchange',
            name='old_language',
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AlterField(
            model_name='policy',
            name='doubt_threshold',
            field=models.FloatField(blank=True, default=0.8, help_text='From 0 to 1. Leave it empty to dispute doubtful labels only by hand.', null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1)], verbose_name='dispute labels from this doubt'),
        ),
    ]
