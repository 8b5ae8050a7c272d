"""The parts of a scene's page, which only a GM sees."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns import backdrops
from campaigns.clock import clock_of
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context
from characters.summary import CharacterSummary
from notes.access import titled
from notes.icons import icon_of
from notes.models import Audience, Note, PageKind
from rules.calendar import Calendar, Date
from rules.clock import time_of_day
from rules.sides import Side
from scenes.game import scenes_of
from scenes.models import Appearance, Scene, SceneKind, SceneTie
from scenes.scene_grid import Cell, SceneGrid
from scenes.sides import has_encounter, side_in
from world.cards import HAS_COVER, subjects_of
from world.outline import Outline

KIND_ICONS = {
    SceneKind.TALK: "message-circle",
    SceneKind.EXPLORE: "compass",
    SceneKind.ARGUMENT: "scale",
    SceneKind.FIGHT: "swords",
    SceneKind.CHASE: "footprints",
}


@dataclass(frozen=True)
class Setting(Context):
    banner: str
    inherited: str  # the picture that it has with none of its own, and no backdrop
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
    side: Side | None = None  # None for a neutral GMC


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


def setting(seat: Seat, outline: Outline, scene: Scene) -> Setting:
    clock = clock_of(seat.campaign)
    moment = clock.now if scene.dated is None else scene.dated
    places = titled(seat).only("campaign", "title", "cover").annotate(has_cover=HAS_COVER)
    place = places.filter(pk=scene.place_id or 0).first()
    inherited = _inherited(seat, outline, place, moment)
    backdrop = backdrops.at(moment, scene.backdrop) if scene.backdrop else inherited
    return Setting(
        banner=scene.picture_url if scene.picture_id else backdrop,
        inherited=inherited,
        place=place,
        kinds=[(kind, KIND_ICONS[kind]) for kind in scenes_of(seat.campaign).kinds],
        when="" if scene.dated is None else clock.calendar.in_words(scene.dated),
        calendar=clock.calendar,
        date=clock.calendar.date(moment),
        time=time_of_day(moment),
    )


def _inherited(seat: Seat, outline: Outline, place: Note | None, moment: int) -> str:
    """What its place's own page has, in the light of the scene's time."""
    if place is None:
        return backdrops.at(moment, seat.campaign.backdrop)
    if vars(place)["has_cover"]:
        return reverse("picture", args=[seat.campaign_id, place.cover_id])
    (subject,) = subjects_of(seat, outline, [place.pk])
    return backdrops.at(moment, subject)


def members(seat: Seat, scene: Scene, grid: SceneGrid) -> list[Member]:
    """The GMCs first, since it is they who need preparing."""
    planned = grid.casts[scene.pk]
    listed = Appearance.objects.filter(scene=scene, character__deleted_at=None)
    cast = planned.values() or listed.select_related("character")
    reader = Viewpoint(seat.campaign, is_gm=True)
    in_encounter = has_encounter(scene)
    return [
        Member(
            appearance=each,
            side=side_in(scene, each, in_encounter),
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
