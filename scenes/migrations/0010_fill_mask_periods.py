from typing import Any

from django.db import migrations

from scenes import fill_mask_periods


def fill(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        fill_mask_periods.fill(
            campaign, apps.get_model("scenes", "Appearance"), apps.get_model("scenes", "MaskPeriod")
        )


class Migration(migrations.Migration):
    dependencies = [("scenes", "0009_mask_periods"), ("characters", "0007_mask_periods")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
