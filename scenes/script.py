"""What the GM has prepared to say and to show in a scene."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.safestring import SafeString

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from campaigns.web.context import Context
from notes.access import titled
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from scenes.models import GameSession, Illustration, Scene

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


def with_places(seat: Seat, session: GameSession) -> list[Scene]:
    """Its scenes, ready for `place_of`."""
    title = Subquery(titled(seat).filter(pk=OuterRef("place")).values("title"))
    return list(Scene.within(session).annotate(place_title=title))


def place_of(scene: Scene) -> str:
    """Empty if it has none, or that is in the bin."""
    return vars(scene)["place_title"] or ""
