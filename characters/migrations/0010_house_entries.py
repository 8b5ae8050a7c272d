from typing import Any

import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


def give_each_entry_a_row(apps: Any, schema_editor: Any) -> None:
    stored_entry = apps.get_model("characters", "StoredEntry")
    stored_entry.everything.bulk_create(
        stored_entry(campaign_id=rules.campaign_id, held={"format": 1, "state": {kind: [entry]}})
        for rules in apps.get_model("characters", "HouseRules").everything.all()
        for kind, entries in rules.entries["state"].items()
        for entry in entries
    )


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_house_rules"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("held", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "house entry",
                "db_table": "characters_houseentry",
            },
            managers=[
                ("everything", django.db.models.manager.Manager()),
            ],
        ),
        migrations.RunPython(give_each_entry_a_row, migrations.RunPython.noop),
        migrations.RemoveField(model_name="houserules", name="entries"),
    ]
