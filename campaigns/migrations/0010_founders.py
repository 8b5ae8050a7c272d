from typing import Any

from django.db import migrations, models


def mark_founders(apps: Any, schema_editor: Any) -> None:
    """The first seat's holder or, if that account is gone, a co-GM: one with a password if any."""
    seats = apps.get_model("campaigns", "Seat")._base_manager
    seats = seats.using(schema_editor.connection.alias)
    held = seats.filter(role="gm", deleted_at=None, user__isnull=False).order_by("pk")
    for first in seats.order_by().values("campaign").annotate(first=models.Min("pk")):
        gms = held.filter(campaign=first["campaign"])
        founder = (
            gms.filter(pk=first["first"]).first()
            or gms.exclude(user__password__startswith="!").first()
            or gms.first()
        )
        if founder:
            seats.filter(pk=founder.pk).update(is_founder=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_before_masks"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="is_founder",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_founders, migrations.RunPython.noop),
    ]
