"""What the file holds for one player."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import resolve
from django.utils.safestring import SafeString

from archives.take_home import gallery
from archives.take_home.gallery import Gallery
from archives.take_home.texts import FileIndex
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.search_text import name_order
from campaigns.web import view_as
from campaigns.web.context import Context
from characters.access import held_by
from characters.game import sheets_of
from characters.models import Character, SheetNote
from characters.sheet_parts import SheetPart, TrackLine
from loot import access as loot_access
from loot import display
from loot.game import has_loot
from maps import panels as maps
from maps.models import SPAN
from notes import access
from notes.links import with_links
from notes.models import Note, PageKind, Part
from notes.pictures.sizes import Size
from people import faces, relation_lines
from people.ends import End
from people.network import Network
from scenes.models import GameSession
from schedule.next_game import NextGame, next_game
from showing import inbox
from showing.models import Sort
from world.cards import label_of
from world.facts import Fact, facts_of
from world.outline import Node, Outline, outline_for
from world.progress import Progress


class Mention(NamedTuple):
    name: str
    anchor: str  # or nothing, if it is not in the file


class Bond(NamedTuple):
    source: Mention
    label: str
    target: Mention


class MapPin(NamedTuple):
    to: Mention
    x: str  # in per cent
    y: str


@dataclass(frozen=True)
class OwnSheet:
    name: str
    face: SafeString
    xp: int
    marks: list[str]
    tracks: list[TrackLine]
    parts: list[SheetPart]
    notes: str


@dataclass(frozen=True)
class Thing:
    name: str
    picture: SafeString
    texts: list[SafeString]


@dataclass(frozen=True)
class Person:
    anchor: str
    name: str
    role: str
    face: SafeString
    description: SafeString
    bonds: list[Bond]


@dataclass(frozen=True)
class WorldPage:
    anchor: str
    title: str
    label: str
    above: list[Mention]
    cover: SafeString
    html: SafeString
    facts: list[Fact]
    map: SafeString
    pins: list[MapPin]
    bonds: list[Bond]
    inside: list[Mention]


@dataclass(frozen=True)
class Contents(Context):
    campaign: str
    reader: str  # or nothing, if it is for all the players
    game: NextGame | None
    sheets: list[OwnSheet]
    things: list[Thing]
    recaps: list[WorldPage]  # the latest first
    people: list[Person]
    pages: list[WorldPage]  # in the order of the tree
    top: list[Mention]
    sights: list[Thing]


def _anchor(end: End) -> str:
    return f"character-{end.id}" if end.character_id else f"note-{end.id}"


def _mention(node: Node) -> Mention:
    return Mention(node.title, f"note-{node.id}")


class Collector:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.gallery = Gallery(seat)
        self.index = FileIndex(seat, self.gallery)
        self.network = Network(seat)
        self.outline: Outline = outline_for(seat)

    def contents(self) -> Contents:
        seat = self.seat
        notes = {each.pk: each for each in with_links(access.titled(seat))}
        ended = GameSession.objects.filter(campaign=seat.campaign_id, ended__isnull=False)
        recaps = [
            pk for pk in ended.order_by("-ended").values_list("recap", flat=True) if pk in notes
        ]
        top = self.outline.inside(None)
        others = [node.id for node in self._in_order(top) if node.id not in recaps]
        return Contents(
            campaign=seat.campaign.name,
            reader=seat.name,
            game=next_game(seat.campaign),
            sheets=list(map(self._sheet, held_by(seat))),
            things=list(self._things()) if has_loot(seat.campaign) else [],
            recaps=[self._page(notes[pk]) for pk in recaps],
            people=list(self._people()),
            pages=[self._page(notes[pk]) for pk in others],
            top=[_mention(node) for node in top if node.id not in recaps],
            sights=list(self._sights()),
        )

    def _in_order(self, top: list[Node]) -> Iterator[Node]:
        waiting = top[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += self.outline.inside(node.id)[::-1]

    def _face(self, character: Character, side: str) -> SafeString:
        portrait = self.gallery.show(
            character.portrait_id, "face round", character.name, Size.SMALL
        )
        return portrait or gallery.emblem(character.name, side, character.emblem)

    def _sheet(self, pc: Character) -> OwnSheet:
        sheets = sheets_of(self.seat.campaign)
        card = sheets.card(pc, Viewpoint(self.seat.campaign, is_gm=False))
        return OwnSheet(
            name=pc.name,
            face=self._face(pc, "party"),
            xp=sheets.xp_of(pc.sheet),
            marks=[*filter(None, [card.fate]), *sheets.marks(card)],
            tracks=sheets.tracks(card),
            parts=sheets.parts(self.seat, pc.sheet),
            notes=SheetNote.text_of(pc, self.seat),
        )

    def _things(self) -> Iterator[Thing]:
        """Those of the stash and the player's PCs that have a text or a picture."""
        for lot in loot_access.lots_of(self.seat):
            if lot.loot and lot.loot.is_described:
                name = display.of_lot(self.seat.campaign, lot).name
                texts = display.texts(self.index, lot.loot)
                picture = self.gallery.show(loot_access.picture_of(lot.loot), "drawn", name)
                yield Thing(name, picture, [texts.own, texts.of_note])

    def _bonds(self, end: End) -> list[Bond]:
        def mention(end: End) -> Mention:
            return Mention(self.network[end].name, _anchor(end))

        ties = relation_lines.in_order(self.network, self.network.ties_of(end), end)
        return [Bond(mention(tie.source), tie.label, mention(tie.target)) for tie in ties]

    def _people(self) -> Iterator[Person]:
        cast = sorted(faces.cast(self.seat), key=lambda it: (it.is_gmc, name_order(it.name)))
        public = Note.objects.filter(
            kind="character", part=Part.PUBLIC, subject__in=faces.cast(self.seat).values("pk")
        )
        texts = {note.subject: note for note in with_links(public)}
        for character, face in zip(cast, faces.faces_for(self.seat, cast), strict=True):
            text = texts.get(character.pk)
            yield Person(
                anchor=_anchor(face.end),
                name=face.name,
                role=face.role,
                face=self._face(character, face.side),
                description=self.index.html(text) if text else SafeString(),
                bonds=self._bonds(face.end),
            )

    def _page(self, note: Note) -> WorldPage:
        its_map = maps.map_of(self.seat, note)
        is_thread = note.page_kind == PageKind.THREAD
        progress = Progress.of(self.seat, note.status, note.steps).words if is_thread else ""
        return WorldPage(
            anchor=f"note-{note.pk}",
            title=note.title,
            label=" · ".join(filter(None, (label_of(self.seat, note), progress))),
            above=list(map(_mention, self.outline.above(note.pk))),
            cover=self.gallery.show(note.cover_id, "page-cover", note.title),
            html=self.index.html(note),
            facts=facts_of(self.index, note),
            map=self.gallery.show(note.map_id, "map", f"A map of {note.title}"),
            pins=[
                MapPin(Mention(pin.name, _anchor_of(pin.url)), _share(pin.x), _share(pin.y))
                for pin in (its_map.pins if its_map else ())
            ],
            bonds=self._bonds(End.of(note)),
            inside=list(map(_mention, self.outline.inside(note.pk))),
        )

    def _sights(self) -> Iterator[Thing]:
        """Pictures and faces that the GM has shown, and that are on no page."""
        for subject in inbox.received(self.seat):
            name = subject.name if subject.sort is Sort.FACE else ""
            is_sight = subject.sort in (Sort.PICTURE, Sort.FACE)
            if is_sight and (picture := self.gallery.show(subject.picture_id, "drawn", name)):
                yield Thing(name, picture, [])


def _share(of_span: int) -> str:
    return f"{100 * of_span / SPAN:.2f}"


def _anchor_of(address: str) -> str:
    """For the address of a note, its map or a person."""
    ids = resolve(view_as.address(urlsplit(address).path, None)).kwargs if address else {}
    kinds = (kind for kind in ("note", "character") if f"{kind}_id" in ids)
    return next((f"{kind}-{ids[f'{kind}_id']}" for kind in kinds), "")
