"""Building a sample's world from its TOML files, through the same actions that the pages use."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings

from archives import sample_data, sample_notes
from archives.sample_data import Page, Person, Setting, World
from campaigns import images
from campaigns.actions import set_backdrop
from campaigns.clock import load_clock
from campaigns.emblems.designs import Design
from campaigns.history.transaction import write
from campaigns.models import Picture, Seat
from characters.actions import change_emblem
from characters.models import Character
from loot.actions import giving, preparing
from loot.models import Loot
from maps import actions as maps
from maps.models import SPAN, Spot
from notes.actions import set_about
from notes.links import LinkIndex
from notes.models import Note, Part
from notes.pictures import digest_of
from people import actions as people
from play.clock import actions as clock
from rules.calendar import read_time
from scenes.actions import setting
from scenes.models import Scene
from world.actions.ties import tie

PICTURES = Path(settings.ASSETS) / "static" / "samples"


@dataclass(frozen=True)
class Built:
    pages: dict[str, Note]
    gifts: list[tuple[Loot, Character | None]]  # with no PC, for the stash

    def hand_out(self, gm: Seat) -> None:
        for loot, pc in self.gifts:
            giving.give(gm, loot, pc)


def build(
    gm: Seat, package: str, cast: dict[str, Character], planned: list[Scene], goods_type: Any
) -> Built:
    """`package` has the files, and `goods_type` is the union of its game's goods."""
    prose = sample_data.read(package, "adventure.toml") | sample_data.read(package, "pages.toml")
    world = msgspec.convert(sample_data.read(package, "world.toml"), World)
    set_backdrop(gm, world.backdrop)
    clock.set_calendar(gm, world.months, world.year)
    library = {name: _add_picture(gm, name) for name in world.pictures}
    pages = sample_notes.write_out(gm, prose, cast, planned)
    named: dict[str, Note | Character] = {**pages, **cast}
    for page in msgspec.convert(prose["notes"], list[Page]):
        if page.map:
            _pin_map(gm, page, pages[page.title], library[page.map], named)
    _describe(gm, {cast[name]: person for name, person in world.people.items()})
    for secret, relations in ((False, world.known_relations), (True, world.secret_relations)):
        for source, label, target in relations:
            people.relate(gm, named[source], label, named[target], secret)
    for scene in planned:
        _set_scene(gm, scene, world.settings[scene.title], pages)
    homes: dict[str, Note | Scene] = {**pages, **{scene.title: scene for scene in planned}}
    gifts = []
    for each in world.loot:
        goods = msgspec.convert(each.goods, goods_type)
        page_of_it = pages[each.page] if each.page else None
        details = preparing.Details(goods, each.name, each.amount, each.text, page_of_it)
        loot = preparing.prepare(gm, homes[each.at], details)
        if each.given_to or each.stashed:
            gifts.append((loot, None if each.stashed else cast[each.given_to]))
    return Built(pages, gifts)


def set_clock(gm: Seat, day: int, month: str, time: str) -> None:
    calendar = load_clock(gm.campaign_id).calendar
    clock.set_date(gm, sample_notes.date_of(calendar, day, month), read_time(time))


def _add_picture(gm: Seat, name: str) -> Picture:
    """The files are as the library would store them, which spares a child process."""
    path = PICTURES / name
    small = path.with_stem(f"{path.stem}-small")
    data = path.read_bytes()
    width, height = images.measures(data)
    with write(gm) as transaction:
        return Picture.objects.create(
            campaign=transaction.campaign,
            name=name,
            digest=digest_of(data),
            width=width,
            height=height,
            jpeg=data,
            small=small.read_bytes() if small.exists() else None,
        )


def _spot(shares: tuple[float, float]) -> Spot:
    return Spot(*(round(share * SPAN) for share in shares))


def _pin_map(
    gm: Seat, page: Page, note: Note, picture: Picture, named: dict[str, Note | Character]
) -> None:
    maps.set_map(gm, note, picture)
    for pin in page.pins:
        target = named[pin.to] if pin.to else None
        maps.add_pin(gm, note, _spot(pin.at), target, pin.label, pin.secret)
    if page.party:
        maps.place_party(gm, note, _spot(page.party))


def _describe(gm: Seat, described: dict[Character, Person]) -> None:
    for character, person in described.items():
        if person.role or person.wants:
            people.describe(gm, character, person.role, person.wants)
        if design := Design.read(person.emblem):
            change_emblem(gm, character, design.colour, design.field, design.charge)
    with write(gm):
        index = LinkIndex(gm)
        for character, person in described.items():
            if person.public:
                set_about(index, "character", character.pk, person.public, Part.PUBLIC)


def _set_scene(gm: Seat, scene: Scene, facts: Setting, pages: dict[str, Note]) -> None:
    setting.set_kind(gm, scene, facts.kind)
    setting.set_place(gm, scene, pages[facts.place])
    if facts.backdrop:
        setting.set_backdrop(gm, scene, facts.backdrop)
    for title in facts.ties:
        tie(gm, scene, pages[title])
