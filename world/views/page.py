"""One page of the world, and what a tap on it sets."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.access import GM, PEOPLE
from campaigns.clock import clock_of
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context, Panel
from campaigns.web.responses import action, cleaned
from loot import panels as loot_panels
from maps import panels as map_panels
from maps.panels import MapPanel
from notes import access, icons, nesting, pictures
from notes.links import LinkIndex
from notes.models import Note, PageKind, ThreadStatus
from people import panels as people_panels
from rules import story_dates
from rules.errors import RuleError
from scenes.models import Scene
from world.actions import pages, ties
from world.cards import HAS_COVER, Card, backdrops_of, cards_for, label_of
from world.facts import Fact, facts_of
from world.forms import SceneForm, StatusForm
from world.frame import Frame, frame_for, world_page
from world.mentions import Mentions, mentions_of
from world.names import WorldIndex
from world.outline import Node, Outline
from world.progress import Progress, next_step_of
from world.scene_lists import SceneList, scenes_of
from world.sharing import Sharing, doubts_about, readers_in_words, sharing_of

PANELS = (MapPanel, people_panels.PeoplePanel, loot_panels.PreparedLoot)
SHOWN_INSIDE = 12
LONGEST_LEAD = 260  # characters of HTML


@dataclass(frozen=True)
class Banner:
    picture: str
    has_cover: bool
    above: list[Node]
    label: str
    date: str
    readers: str
    is_shared: bool


@dataclass(frozen=True)
class Thread:
    progress: Progress
    next_step: str
    next_is_secret: bool
    statuses: list[tuple[str, str]]


@dataclass(frozen=True)
class Rights:
    edit: bool
    move: bool
    delete: bool
    history: bool
    branch: int  # the pages inside it, however deep, that have the same owner


@dataclass(frozen=True)
class NotePage(Context):
    frame: Frame
    node: Node
    banner: Banner
    may: Rights
    author: str
    tags: list[str]
    aliases: tuple[str, ...]
    html: SafeString
    has_lead: bool  # it opens with a short paragraph, which is set large
    fault: str
    doubts: tuple[str, ...]
    facts: list[Fact]
    thread: Thread | None
    mentions: Mentions
    inside: list[Card]
    count_inside: int
    scenes: SceneList
    panels: list[Panel]
    is_halved: bool  # its panels take as much room as its text
    has_map: bool
    has_undo: bool
    sharing: Sharing | None


def find_page(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(access.titled(seat), pk=note_id)


def _banner(seat: Seat, outline: Outline, note: Note, sharing: Sharing | None) -> Banner:
    has_cover = vars(note)["has_cover"]
    (picture,) = backdrops_of(seat, outline, [note.pk])
    calendar = clock_of(seat.campaign).calendar
    return Banner(
        picture=reverse("picture", args=[note.campaign_id, note.cover_id])
        if has_cover
        else picture,
        has_cover=has_cover,
        above=outline.above(note.pk),
        label=label_of(seat, note),
        date="" if note.dated is None else story_dates.in_words(calendar, note.dated),
        readers=readers_in_words(seat, note, sharing),
        is_shared=note.is_shared,
    )


def _thread(index: LinkIndex, note: Note) -> Thread | None:
    if note.page_kind != PageKind.THREAD or note.icon == icons.FOLDER:
        return None
    next_step, is_secret = next_step_of(index, note)
    progress = Progress.of(index.seat, note.status, note.steps)
    return Thread(progress, next_step, is_secret, ThreadStatus.choices)


def _rights(seat: Seat, outline: Outline, note: Note) -> Rights:
    def count_branch() -> int:
        return sum(1 for node in outline.branch(note.pk)[1:] if node.author == note.author_id)

    may_edit = access.may_edit(seat, note)
    return Rights(
        edit=may_edit,
        move=nesting.may_move(seat, note.author_id),
        delete=access.may_delete(seat, note),
        history=may_edit and note.version > 1,
        branch=outline.keep(("branch", note.pk), count_branch),
    )


@live(PEOPLE)
def note(request: HttpRequest, seat: Seat, note_id: int) -> Page:
    notes = access.titled(seat).defer("folded", "folded_secrets").select_related("author")
    found = get_object_or_404(notes.annotate(has_cover=HAS_COVER), pk=note_id)
    index = WorldIndex(seat)
    outline = index.outline
    sharing = sharing_of(seat, found)
    may = _rights(seat, outline, found)
    html = index.html(found)
    makers = (map_panels.on_note, people_panels.on_note, loot_panels.on_note)
    panels = [panel for make in makers if (panel := make(index, found))]
    has_map = any(isinstance(panel, MapPanel) and panel.map for panel in panels)
    context = NotePage(
        frame=frame_for(request, seat, outline, found.pk),
        node=outline.nodes[found.pk],
        banner=_banner(seat, outline, found, sharing),
        may=may,
        author=found.author.name if found.author else "",
        tags=found.tags,
        aliases=found.aliases if may.edit else (),
        html=html,
        has_lead=found.page_kind != PageKind.NOTE and 0 < html.find("</p>") < LONGEST_LEAD,
        fault=index.parsed(found).fault,
        doubts=doubts_about(found.text) if seat.is_gm and found.is_gms else (),
        facts=facts_of(index, found),
        thread=_thread(index, found),
        mentions=mentions_of(index, outline, found),
        inside=cards_for(index, outline, outline.inside(found.pk)[:SHOWN_INSIDE]),
        count_inside=outline.count_inside(found.pk),
        scenes=scenes_of(seat, found),
        panels=panels,
        is_halved=has_map or found.page_kind in (PageKind.PLACE, PageKind.FACTION),
        has_map=has_map,
        has_undo=seat.is_gm and not has_map,  # a map has its own
        sharing=sharing,
    )
    # A frame can bring a panel, and cannot bring its files.
    scripts = ["js/link_previews.js", *(path for each in PANELS for path in each.scripts)]
    styles = [path for each in PANELS for path in each.styles]
    return world_page(found.title, "world/page.html", context, scripts, styles)


@action(PEOPLE)
def set_status(request: HttpRequest, seat: Seat, note_id: int) -> None:
    pages.set_status(seat, find_page(seat, note_id), cleaned(StatusForm(request.POST))["status"])


@action(PEOPLE)
def set_cover(request: HttpRequest, seat: Seat, note_id: int) -> None:
    found = find_page(seat, note_id)
    if not access.may_edit(seat, found):  # before an upload is stored
        raise PermissionDenied("Only the GM can change that page.")
    pages.set_cover(seat, found, pictures.chosen(request, seat))


def _scene(request: HttpRequest, seat: Seat) -> Scene:
    pk = cleaned(SceneForm(request.POST))["scene"]
    scene = Scene.objects.filter(campaign=seat.campaign_id, pk=pk).first()
    if scene is None:
        raise RuleError("That scene is no longer there.")
    return scene


@action(GM)
def tie_scene(request: HttpRequest, seat: Seat, note_id: int) -> None:
    found = find_page(seat, note_id)
    ties.tie(seat, _scene(request, seat), found)


@action(GM)
def untie_scene(request: HttpRequest, seat: Seat, note_id: int) -> None:
    found = find_page(seat, note_id)
    ties.untie(seat, _scene(request, seat), found)
