"""The parts of a scene's page, which only a GM sees."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns import backdrops
from campaigns.clock import clock_of
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Picture, Seat
from campaigns.web.context import Context
from characters.summary import CharacterSummary
from notes.access import titled
from notes.icons import icon_of
from notes.models import Audience, Note, PageKind
from rules.calendar import Calendar, Date
from rules.clock import time_of_day
from scenes.models import Appearance, Scene, SceneKind, SceneTie
from scenes.scene_grid import Cell, SceneGrid

KIND_ICONS = {
    SceneKind.TALK: "message-circle",
    SceneKind.EXPLORE: "compass",
    SceneKind.FIGHT: "swords",
}


@dataclass(frozen=True)
class Setting(Context):
    banner: str
    place: Note | None
    kinds: list[tuple[SceneKind, str]]  # each with its icon
    when: str  # empty if it has no date
    calendar: Calendar
    date: Date  # its own, or else today's
    time: str


@dataclass(frozen=True)
class Member:
    appearance: Appearance
    card: CharacterSummary
    cell: Cell | None  # a skipped scene has none


@dataclass(frozen=True)
class Tie:
    note: Note
    icon: str

    @property
    def is_handout(self) -> bool:
        return self.note.page_kind == PageKind.HANDOUT

    @property
    def readers(self) -> str:
        if self.note.audience == Audience.EVERYONE:
            return "the players can read it"
        return "some players can read it" if self.note.is_shared else "not shared yet"


def setting(seat: Seat, scene: Scene) -> Setting:
    clock = clock_of(seat.campaign)
    moment = clock.now if scene.dated is None else scene.dated
    places = titled(seat).only("campaign", "title", "cover", "backdrop")
    place = places.filter(pk=scene.place_id or 0).first()
    return Setting(
        banner=_banner(seat, scene, place, moment),
        place=place,
        kinds=list(KIND_ICONS.items()),
        when="" if scene.dated is None else clock.calendar.in_words(scene.dated),
        calendar=clock.calendar,
        date=clock.calendar.date(moment),
        time=time_of_day(moment),
    )


def _banner(seat: Seat, scene: Scene, place: Note | None, moment: int) -> str:
    if scene.picture_id:
        return scene.picture_url
    if scene.backdrop or place is None:
        return backdrops.at(moment, scene.backdrop or seat.campaign.backdrop)
    if Picture.objects.filter(pk=place.cover_id or 0, deleted_at=None).exists():
        return reverse("picture", args=[seat.campaign_id, place.cover_id])
    return backdrops.at(moment, place.backdrop or seat.campaign.backdrop)


def members(seat: Seat, scene: Scene, grid: SceneGrid) -> list[Member]:
    """The GMCs first, since it is they who need preparing."""
    planned = grid.casts[scene.pk]
    listed = Appearance.objects.filter(scene=scene, character__deleted_at=None)
    cast = planned.values() or listed.select_related("character")
    reader = Viewpoint(seat.campaign, is_gm=True)
    return [
        Member(
            appearance=each,
            card=CharacterSummary(
                *CharacterSummary.seen(each.character, reader), emblem=each.character.emblem
            ),
            cell=grid.cell(scene, each) if planned else None,
        )
        for each in sorted(cast, key=lambda each: not each.character.is_gmc)
    ]


def ties(seat: Seat, scene: Scene) -> list[Tie]:
    """Handouts, and then threads."""
    tied = titled(seat).filter(pk__in=SceneTie.objects.filter(scene=scene).values("note"))
    notes = tied.defer("text", "folded", "folded_secrets", "properties").order_by("page_kind", "pk")
    return [Tie(each, icon_of(each.page_kind, each.icon, each.status)) for each in notes]
