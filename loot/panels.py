"""Loot on the pages of other apps. What is prepared is for the GM only."""

from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from campaigns.models import Campaign, Seat
from campaigns.web.context import Panel
from characters.models import Character
from loot import display, lots
from loot.access import in_use
from loot.display import Line
from loot.forms import home_key
from loot.game import has_loot
from loot.models import Home, Loot
from loot.takers import Taker, takers
from notes.links import LinkIndex
from notes.models import Note, PageKind
from rules.wording import listed
from scenes.models import Appearance, Scene

STYLES = ("css/loot.css",)


@dataclass(frozen=True)
class PreparedLoot(Panel):
    template = "loot/_prepared.html"
    styles = STYLES

    campaign_id: int
    lines: list[Line]
    takers: list[Taker]
    add_url: str
    at_the_place: list[Line]  # on Play, the loot of the open scene's place


def _panel(campaign: Campaign, home: Home, place: int | None = None) -> PreparedLoot:
    here = Q(scene=home) if isinstance(home, Scene) else Q(place=home)
    if place:
        here |= Q(place=place, place__deleted_at=None)
    rows = list(Loot.objects.filter(here).select_related("note").defer("text", "note__text"))
    nearby = [loot for loot in rows if place and loot.place_id == place]
    return PreparedLoot(
        campaign_id=campaign.pk,
        lines=[display.of_loot(campaign, loot) for loot in rows if loot not in nearby],
        takers=takers(campaign, home) if any(loot.left != 0 for loot in rows) else [],
        add_url=f"{reverse('new_loot', args=[campaign.pk])}?at={home_key(home)}",
        at_the_place=[display.of_loot(campaign, loot) for loot in nearby if loot.left != 0],
    )


def on_scene(index: LinkIndex, scene: Scene) -> Panel | None:
    seat = index.seat
    return _panel(seat.campaign, scene) if seat.is_gm and has_loot(seat.campaign) else None


def on_note(index: LinkIndex, note: Note) -> Panel | None:
    """For a place, for what was one when loot was put there, and for an item that is loot."""
    seat = index.seat
    if not (seat.is_gm and has_loot(seat.campaign)):
        return None
    panel = _panel(seat.campaign, note)
    return panel if note.page_kind == PageKind.PLACE or panel.lines else _item(seat, note)


@dataclass(frozen=True)
class ItemAsLoot(Panel):
    """Its holder reads the page's text, though the page may say that only the GM does."""

    template = "loot/_as_loot.html"
    styles = STYLES

    campaign_id: int
    lines: list[Line]
    takers: list[Taker]
    holders: str


def _item(seat: Seat, note: Note) -> ItemAsLoot | None:
    campaign = seat.campaign
    pieces = list(in_use(campaign).filter(note=note).select_related("note").defer("note__text"))
    if not pieces:
        return None
    return ItemAsLoot(
        campaign_id=campaign.pk,
        lines=[display.of_loot(campaign, loot) for loot in pieces],
        takers=takers(campaign, None),
        holders=listed(lots.holders(campaign, pieces)),
    )


def in_play(campaign: Campaign, scene: Scene) -> PreparedLoot | None:
    """One query, where nothing is prepared."""
    if not has_loot(campaign):
        return None
    panel = campaign.once(("loot", scene.pk), _panel, campaign, scene, scene.place_id)
    return panel if panel.lines or panel.at_the_place else None


@dataclass(frozen=True)
class SheetLoot(Panel):
    template = "loot/_on_sheet.html"
    styles = STYLES

    campaign_id: int
    pc: int
    lines: list[Line]
    takers: list[Taker]

    @property
    def finds(self) -> list[Line]:
        """Those that have a text or a picture."""
        return [line for line in self.lines if line.url]


def on_sheet(campaign: Campaign, character_id: int) -> SheetLoot | None:
    """For whoever may see that sheet."""
    pcs = {pc.pk: pc for pc in Character.pcs(campaign.pk)}
    if character_id not in pcs or not has_loot(campaign):
        return None
    present = Appearance.objects.filter(character__in=pcs, present=True).order_by()
    scenes = dict(present.values_list("character", "scene"))
    return SheetLoot(
        campaign_id=campaign.pk,
        pc=character_id,
        lines=[display.of_lot(campaign, lot) for lot in lots.on_sheet(campaign, pcs[character_id])],
        takers=[
            Taker(pk, pc.name, "" if scenes.get(pk) == scenes.get(character_id) else "elsewhere")
            for pk, pc in pcs.items()
            if pk != character_id and not pc.sheet.fate
        ],
    )
