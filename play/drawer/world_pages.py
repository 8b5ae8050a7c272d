"""A page of the world, a GMC's sheet and a scene, as the drawer shows them."""

from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns import access
from campaigns.live.pages import Page
from campaigns.models import Seat
from campaigns.web.context import Context, Panel, variables
from characters.models import Character
from loot import panels as loot_panels
from maps import panels as map_panels
from maps.panels import Map, MapPanel
from maps.pins import Whereabouts
from notes.access import titled
from notes.models import Note, PageKind
from people import panels as people_panels
from scenes.game import scenes_of as game_scenes
from scenes.models import Appearance, Scene, Status
from scenes.script import Script, script
from scenes.sides import has_encounter, side_in
from world.cards import HAS_COVER, backdrops_of, label_of
from world.facts import Fact, facts_of
from world.names import WorldIndex
from world.outline import Node
from world.prep import parts
from world.progress import Progress
from world.scene_lists import SceneLine, scenes_of

SHOWN_INSIDE = 12
SHOWN_WAITING = 12

SCRIPTS = (*MapPanel.scripts, *loot_panels.PreparedLoot.scripts)
STYLES = (*MapPanel.styles, *people_panels.PeoplePanel.styles, *loot_panels.PreparedLoot.styles)


@dataclass(frozen=True)
class Waiting:
    """A GMC who is cast in the next scene at a place."""

    id: int
    name: str
    side: str
    portrait: str
    emblem: str


@dataclass(frozen=True)
class WorldPage(Context):
    node: Node
    cover: str
    label: str
    parent: Node | None
    is_shared: bool
    progress: Progress | None  # of a thread
    html: SafeString
    facts: list[Fact]
    map: Map | None  # its own, or else the first that it is on
    pin: str  # the key of the pin to start on
    other_maps: list[Whereabouts]
    people: Panel | None
    waiting: list[Waiting]
    next_scene: SceneLine | None
    scenes: list[SceneLine]
    loot: Panel | None
    inside: list[Node]
    count_inside: int


@dataclass(frozen=True)
class ScenePage(Context):
    scene: Scene
    setting: parts.Setting
    script: Script
    members: list[parts.Member]
    ties: list[parts.Tie]
    loot: Panel | None


def world_page(request: HttpRequest, seat: Seat, note_id: int) -> Page:
    notes = titled(seat).defer("folded", "folded_secrets").annotate(has_cover=HAS_COVER)
    note = get_object_or_404(notes, pk=note_id)
    index = WorldIndex(seat)
    outline = index.outline
    maps = map_panels.on_note(index, note)
    other_maps = list(maps.pinned_on) if maps else []
    its_map = maps.map if maps else None
    pin = request.GET.get("at", "")
    if other_maps and not its_map:
        first = other_maps.pop(0)
        its_map = map_panels.map_of(seat, Note.objects.defer("text").get(pk=first.map_id))
        _, _, pin = first.url.partition("#")
    scenes = scenes_of(seat, note).lines
    coming = Scene.objects.filter(place=note, status=Status.PLANNED).first() if scenes else None
    next_scene = next((each for each in scenes if coming and each.id == coming.pk), None)
    above = outline.above(note.pk)
    context = WorldPage(
        node=outline.nodes[note.pk],
        cover=reverse("picture", args=[note.campaign_id, note.cover_id])
        if vars(note)["has_cover"]
        else backdrops_of(seat, outline, [note.pk])[0],
        label=label_of(seat, note),
        parent=above[-1] if above else None,
        is_shared=note.is_shared,
        progress=Progress.of(seat, note.status, note.steps)
        if note.page_kind == PageKind.THREAD
        else None,
        html=index.html(note),
        facts=facts_of(index, note),
        map=its_map,
        pin=pin.removeprefix("at-"),
        other_maps=other_maps,
        people=people_panels.on_note(index, note),
        waiting=_waiting(coming) if coming else [],
        next_scene=next_scene,
        scenes=[each for each in scenes if each != next_scene],
        loot=loot_panels.on_note(index, note),
        inside=outline.inside(note.pk)[:SHOWN_INSIDE],
        count_inside=outline.count_inside(note.pk),
    )
    template = "play/drawer/world_page.html"
    return Page(note.title, "notes", template, context, scripts=SCRIPTS, styles=STYLES)


def _waiting(scene: Scene) -> list[Waiting]:
    cast = Appearance.objects.filter(
        scene=scene, character__is_gmc=True, character__deleted_at=None
    )
    in_encounter = has_encounter(scene)
    return [
        Waiting(
            id=each.character_id,
            name=each.character.name,
            side=side_in(scene, each, in_encounter) or "others",
            portrait=_portrait(each.character),
            emblem=each.character.emblem,
        )
        for each in cast.select_related("character").order_by("pk")[:SHOWN_WAITING]
    ]


def _portrait(character: Character) -> str:
    ids = [character.campaign_id, character.pk, character.portrait_id]
    return reverse("portrait", args=ids) if character.portrait_id else ""


def with_show_buttons(page: Page, character_id: int) -> Page:
    context = variables(page.context) | {"sheet_region": page.region, "person_id": character_id}
    return replace(page, region="play/drawer/gmc_sheet.html", context=context)


def scene_page(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    scene = access.get(seat, Scene, scene_id)
    index = WorldIndex(seat)
    grid = game_scenes(seat.campaign).grid(seat.campaign, [scene])
    context = ScenePage(
        scene=scene,
        setting=parts.setting(seat, index.outline, scene),
        script=script(scene, index),
        members=[each for each in parts.members(seat, scene, grid) if each.card.is_gmc],
        ties=parts.ties(seat, scene),
        loot=loot_panels.on_scene(index, scene),
    )
    template = "play/drawer/scene.html"
    return Page(scene.title, "scenes", template, context, scripts=SCRIPTS, styles=STYLES)
