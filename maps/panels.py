"""What a note's page and a person's show of maps."""

from dataclasses import dataclass

from campaigns.models import Picture, Seat
from campaigns.web.context import Panel
from characters.models import Character
from maps import pins
from maps.disguises import Disguises
from maps.models import Pin
from maps.pins import ShownPin, Whereabouts
from notes.links import LinkIndex
from notes.models import Note


@dataclass(frozen=True)
class Map:
    note: int
    title: str
    picture: int
    width: int  # of the picture's full size, or 0 if that was never measured
    height: int
    pins: list[ShownPin]
    party_elsewhere: list[Whereabouts]
    # The rest is for the GM.
    has_groups: bool  # the party is split
    is_shared: bool

    @property
    def unseen(self) -> int:
        return sum(1 for pin in self.pins if pin.is_unseen)


@dataclass(frozen=True)
class MapPanel(Panel):
    """A page that may come to have a map needs the script before it has one."""

    template = "maps/_panel.html"
    scripts = ("js/maps/loader.js",)
    styles = ("css/maps.css",)

    note: int
    map: Map | None
    may_add: bool
    is_in_bin: bool  # the map's picture is
    pinned_on: list[Whereabouts]


def on_note(index: LinkIndex, note: Note) -> MapPanel | None:
    seat = index.seat
    its_map = map_of(seat, note)
    may_add = seat.is_gm and note.is_gms and its_map is None
    pinned_on = _one_a_map(pins.whereabouts(seat, Pin.objects.filter(note=note)))
    if not (its_map or may_add or pinned_on):
        return None
    return MapPanel(note.pk, its_map, may_add, may_add and note.map_id is not None, pinned_on)


def on_person(seat: Seat, character: Character) -> list[Whereabouts]:
    """For a character whom the seat knows."""
    found = pins.whereabouts(seat, Pin.objects.filter(character=character))
    if not seat.is_gm:
        disguises = Disguises([character.pk])
        found = [each for each in found if not disguises.given_away_by(each.label, character.pk)]
    return _one_a_map(found)


def _one_a_map(leading_here: list[Whereabouts]) -> list[Whereabouts]:
    first: dict[int, Whereabouts] = {}
    for each in leading_here:
        first.setdefault(each.map_id, each)
    return list(first.values())


def map_of(seat: Seat, note: Note) -> Map | None:
    """For a note that the seat may read."""
    if note.map_id is None:
        return None
    pictures = Picture.objects.filter(pk=note.map_id, deleted_at=None)
    size = pictures.values_list("width", "height").first()
    if size is None:
        return None
    party = pins.whereabouts(seat, Pin.party_markers(seat.campaign_id))
    return Map(
        note=note.pk,
        title=note.title,
        picture=note.map_id,
        width=size[0],
        height=size[1],
        pins=pins.pins_on(seat, note.pk, party),
        party_elsewhere=[each for each in party if each.map_id != note.pk],
        has_groups=seat.is_gm and any(each.label for each in party),
        is_shared=note.is_shared,
    )
