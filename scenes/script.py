"""What the GM has prepared to say and to show in a scene."""

from dataclasses import dataclass

from django.db.models import CharField, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns import backdrops
from campaigns.database.kept import kept
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Seat
from campaigns.web.context import Context
from notes.access import titled
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from scenes.models import GameSession, Illustration, Scene

PARTS = (Part.ALOUD, Part.NOTES)
DUSK = 19 * 60  # minutes into a day


@prepared
def _pictures(scene_id: int) -> QuerySet[Illustration]:
    return Illustration.objects.filter(scene=scene_id).select_related("scene")


@dataclass(frozen=True)
class Script(Context):
    aloud: SafeString
    gm_notes: SafeString
    pictures: list[Illustration]


def script(scene: Scene, index: LinkIndex) -> Script:
    return Script(*_shown(index, scene.pk), pictures=_pictures(scene.pk))


def script_in_play(seat: Seat, scene: Scene) -> Script:
    return Script(*_texts(seat, scene.pk), pictures=_pictures(scene.pk))


@kept
def _texts(seat: Seat, scene_id: int) -> tuple[SafeString, SafeString]:
    return _shown(LinkIndex(seat), scene_id)


def _shown(index: LinkIndex, scene_id: int) -> tuple[SafeString, SafeString]:
    texts = texts_about(index.seat.campaign_id, "scene", scene_id, PARTS)
    return index.html(texts[Part.ALOUD]), index.html(texts[Part.NOTES])


def with_places(seat: Seat, session: GameSession) -> list[Scene]:
    """Its scenes, ready for `place_of` and `thumbnail_of`."""
    places = titled(seat).filter(pk=OuterRef("place"))
    nearest = (NullIf(field, Value("")) for field in ("backdrop", "parent__backdrop"))
    return list(
        Scene.within(session).annotate(
            place_title=Subquery(places.values("title")),
            place_backdrop=Subquery(
                places.values(nearest=Coalesce(*nearest, output_field=CharField()))
            ),
        )
    )


def thumbnail_of(scene: Scene, campaign: Campaign) -> str:
    """Its picture, or else a backdrop. One with no date is seen at dusk."""
    if scene.picture_id:
        return reverse("small_picture", args=[campaign.pk, scene.picture_id])
    subject = scene.backdrop or vars(scene)["place_backdrop"] or campaign.backdrop
    return backdrops.at(DUSK if scene.dated is None else scene.dated, subject)


def place_of(scene: Scene) -> str:
    """Empty if it has none, or that is in the bin."""
    return vars(scene)["place_title"] or ""
