from typing import Any

from django.db import migrations
from django.db.models import Min


def fill(apps: Any, schema_editor: Any) -> None:
    """A campaign's scenes so far become its first game session, and a picture an illustration."""
    Scene, GameSession, Illustration = (
        apps.get_model("scenes", name)._base_manager
        for name in ("Scene", "GameSession", "Illustration")
    )
    for campaign in set(Scene.values_list("campaign", flat=True)):
        scenes = Scene.filter(campaign=campaign)
        started = scenes.aggregate(first=Min("started"))["first"]
        scenes.update(session=GameSession.create(campaign_id=campaign, number=1, started=started))
    for scene, picture in Scene.exclude(picture=None).values_list("pk", "picture"):
        Illustration.create(scene_id=scene, picture_id=picture)


class Migration(migrations.Migration):
    dependencies = [("scenes", "0003_game_sessions")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
