from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_house_rules"),
        ("play", "0005_plain_names"),
        ("scenes", "0011_erased"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="skillroll",
            name="open_checks",
        ),
        migrations.AddField(
            model_name="skillroll",
            name="awaits_hunt",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="skillroll",
            name="house",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="skillroll",
            name="repeats",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="skillroll",
            index=models.Index(
                condition=models.Q(
                    ("reading__isnull", True),
                    ("awaits_disaster", True),
                    ("awaits_hunt", True),
                    _connector="OR",
                ),
                fields=["character"],
                name="open_checks",
            ),
        ),
    ]
