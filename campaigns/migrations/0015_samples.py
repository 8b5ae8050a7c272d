from typing import Any

from django.db import migrations, models

SAMPLES = {"sixten": "The Salt Road", "step": "The Bell of Harrow Tor"}


def mark_samples(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(
        schema_editor.connection.alias
    )
    for game, name in SAMPLES.items():
        campaigns.filter(game=game, name=name).update(is_sample=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0014_world"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="is_sample",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_samples, migrations.RunPython.noop),
    ]
