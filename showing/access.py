"""Who may still see what was shown. It is asked each time, so the bin and Undo need do nothing."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Role, Seat
from encounters.models import Encounter
from notes.models import Audience, Link, Note, Part
from notes.pictures.access import KIND
from scenes.models import Appearance, Scene, Status
from showing.models import Progress, Receipt, SentScript, Slide, Sort

STILL_THERE = (
    Q(note__deleted_at=None, picture__deleted_at=None, character__deleted_at=None)
    & (Q(character=None) | Q(character__is_gmc=False) | Q(character__met=True))
    & (~Q(sort=Sort.MAP) | Q(note__map__isnull=False, note__map__deleted_at=None))
)
FOR_ALL = Q(note=None) | Q(note__audience=Audience.EVERYONE)
UNREAD = (Progress.SHARED, Progress.ARRIVING, Progress.UNREAD)


def receipts(campaign_id: int) -> QuerySet[Receipt]:
    """Those that their players can open now, the newest first."""
    readers = Note.readers.through.objects.filter(note=OuterRef("note"), seat=OuterRef("seat"))
    is_readable = FOR_ALL | Q(Exists(readers), note__audience=Audience.CHOSEN)
    held = Receipt.objects.filter(campaign=campaign_id, seat__role=Role.PLAYER)
    return held.filter(STILL_THERE, is_readable, seat__deleted_at=None).order_by("-pk")


def slides(campaign_id: int) -> QuerySet[Slide]:
    return Slide.objects.filter(STILL_THERE, FOR_ALL, campaign=campaign_id).order_by("-pk")


def on_the_tv(campaign_id: int) -> QuerySet[Slide]:
    later_scenes = Scene.everything.filter(campaign=campaign_id, started__gt=OuterRef("since"))
    later_fights = Encounter.objects.filter(scene__campaign=campaign_id, pk__gt=OuterRef("newest"))
    newest = Coalesce("after", 0, output_field=BigIntegerField())
    up = slides(campaign_id).filter(is_on=True).alias(newest=newest)
    return up.filter(~Exists(later_scenes), ~Exists(later_fights))


_on_the_tv = prepared(on_the_tv)


def current_slide(campaign: Campaign) -> Slide | None:
    """For display only: all streams share it."""
    return next(iter(campaign.once("slide", _on_the_tv, campaign.pk)), None)


class Waiting(NamedTuple):
    """All that a frame of any page needs to know for one player."""

    has_unread: bool = False
    arriving: int | None = None  # the receipt that is a popup


@prepared
def _waiting(campaign_id: int) -> QuerySet[Any, tuple[int, bool, int | None]]:
    theirs = receipts(campaign_id).filter(seat=OuterRef("pk"))
    return Seat.objects.filter(campaign=campaign_id, role=Role.PLAYER).values_list(
        "pk",
        Exists(theirs.filter(progress__in=UNREAD)),
        Subquery(theirs.filter(progress=Progress.ARRIVING).values("pk")[:1]),
    )


def waiting_for(seat: Seat) -> Waiting:
    """For display only: all streams share one query."""
    if seat.role != Role.PLAYER:
        return Waiting()
    players = seat.campaign.once("unread", _waiting, seat.campaign_id)
    own = (Waiting(has_unread, arriving) for pk, has_unread, arriving in players if pk == seat.pk)
    return next(own, Waiting())


def unread(seat: Seat) -> QuerySet[Receipt]:
    return receipts(seat.campaign_id).filter(seat=seat, progress__in=UNREAD)


def sent_scripts(campaign_id: int) -> QuerySet[SentScript]:
    return SentScript.objects.filter(
        scene__campaign=campaign_id,
        scene__status=Status.OPEN,
        scene__deleted_at=None,
        scene__started=F("started"),
    )


def scripts_for(seat: Seat) -> QuerySet[Note]:
    """The read-aloud texts that have been sent, of the scenes that the seat has a PC in."""
    here = Appearance.objects.filter(
        Q(character__seat=seat) | Q(character__lent_to=seat),
        scene__in=sent_scripts(seat.campaign_id).values("scene"),
        present=True,
    )
    held = (it for it in here.select_related("character") if it.character.is_held_by(seat))
    scenes = [each.scene_id for each in held] or [0]
    return Note.objects.filter(kind="scene", part=Part.ALOUD, subject__in=scenes)


def pictures_received(seat: Seat) -> Iterable[Any]:
    return Receipt.objects.filter(seat=seat, picture__isnull=False).values_list("picture")


def pictures_on_the_tv(seat: Seat) -> Iterable[Any]:
    up = on_the_tv(seat.campaign_id) if seat.role == Role.SCREEN else slides(seat.campaign_id)
    return up.filter(picture__isnull=False).values_list("picture")


def pictures_read_aloud(seat: Seat) -> Iterable[Any]:
    if seat.role != Role.PLAYER:
        return ()
    links = Link.objects.filter(note__in=scripts_for(seat), kind=KIND, secret=False, past=False)
    return links.values_list("target")
