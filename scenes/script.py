"""What the GM has prepared to say and to show in a scene."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from campaigns.web.context import Context
from notes.access import titled
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from scenes.models import Illustration, Scene

PARTS = (Part.ALOUD, Part.NOTES)


@prepared
def _pictures(scene_id: int) -> QuerySet[Illustration]:
    return Illustration.objects.filter(scene=scene_id).select_related("scene")


@dataclass(frozen=True)
class Script(Context):
    aloud: SafeString
    gm_notes: SafeString
    pictures: list[Illustration]


def script(scene: Scene, index: LinkIndex) -> Script:
    texts = texts_about(scene.campaign_id, "scene", scene.pk, PARTS)
    return Script(
        aloud=index.html(texts[Part.ALOUD]),
        gm_notes=index.html(texts[Part.NOTES]),
        pictures=_pictures(scene.pk),
    )


def place_names(seat: Seat, scenes: Iterable[Scene]) -> dict[int | None, str]:
    """By the place's id. One that is in the bin is left out."""
    places = titled(seat).filter(pk__in=[each.place_id or 0 for each in scenes] or [0])
    return dict(places.values_list("pk", "title"))
