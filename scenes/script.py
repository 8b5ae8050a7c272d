"""What the GM has prepared to say and to show in a scene."""

from dataclasses import dataclass

from django.db.models import CharField, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns import backdrops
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
    texts = texts_about(scene.campaign_id, "scene", scene.pk, PARTS)
    return Script(
        aloud=index.html(texts[Part.ALOUD]),
        gm_notes=index.html(texts[Part.NOTES]),
        pictures=_pictures(scene.pk),
    )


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
