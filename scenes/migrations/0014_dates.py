import django.core.validators
from django.db import migrations, models

import scenes.models


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0013_onlookers"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="date_changes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="hours",
            field=models.PositiveSmallIntegerField(
                default=3, validators=[django.core.validators.MaxValueValidator(24)]
            ),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="is_waiting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="starts_at",
            field=models.DateTimeField(
                blank=True, null=True, validators=[scenes.models.validate_game_date]
            ),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="teaser",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="time_zone",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
