from typing import Any

from django.db import migrations

from notes import refill


def fill(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        refill.refill(campaign, apps.get_model("notes", "Note"), apps.get_model("notes", "Link"))


class Migration(migrations.Migration):
    dependencies = [("notes", "0006_world")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
