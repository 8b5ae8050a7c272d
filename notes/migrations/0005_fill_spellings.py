from typing import Any

from django.db import migrations

from notes import fill_spellings


def fill(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        fill_spellings.fill(
            campaign, apps.get_model("notes", "Note"), apps.get_model("notes", "Link")
        )


class Migration(migrations.Migration):
    dependencies = [("notes", "0004_versions")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
