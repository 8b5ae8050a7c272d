"""A campaign whose world has grown with it, read through its pages and through the API."""

import json
from itertools import cycle

from api.models import Token
from archives.pg_analyze import refresh_statistics
from characters.models import Character
from maps.models import Pin
from notes.models import Note, PageKind
from people.models import Relation
from play.sixten.models import SkillRoll
from rules.clock import DAY
from scenes.models import GameSession
from tests.api.callers import bot, operations
from tests.api.cast import figures_of
from tests.growth import history
from tests.growth.tour_requests import TourRequest, get, tap
from tests.maps.area import a_picture
from tests.table import Table

IN_A_REGION = 10  # pages, of which the first is the region: a place with a map that pins the rest
WITHIN = (PageKind.PLACE, PageKind.FACTION, PageKind.EVENT, PageKind.ITEM, PageKind.HANDOUT)


def fill_the_world(table):
    """Gives the last region. Each page is dated, and related to a GMC."""
    pages = list(Note.objects.filter(subject=None))
    gmcs = cycle(Character.objects.filter(is_gmc=True))
    chart = a_picture(table)
    pins, relations = [], []
    for place, (page, kind) in enumerate(zip(pages, cycle(WITHIN))):
        page.dated = -place * DAY
        if place % IN_A_REGION == 0:
            region = page
            page.page_kind, page.map, page.audience = PageKind.PLACE, chart, "everyone"
        else:
            page.page_kind, page.parent = kind, region
            pins.append(Pin(map=region, note=page, x=place % IN_A_REGION * 9000, y=50_000))
        ends = {"from_character": next(gmcs), "to_note": page}
        relations.append(Relation(campaign=table.campaign, label="knows", secret=place % 2, **ends))
    Note.objects.bulk_update(pages, ["dated", "page_kind", "map", "audience", "parent"], 100)
    Pin.objects.bulk_create(pins)
    Relation.objects.bulk_create(relations)
    refresh_statistics()
    return region


def tour(size):
    table = Table()
    party = [table.pc("Ash", table.ana), table.pc("Bree", table.ben), table.pc("Cai", table.ana)]
    villain = table.gmc("Varr", hp=30)
    table.ana.does("roll_task", party[0], "notice", faces="1 / 4")
    table.ana.does("use_check", SkillRoll.objects.get())
    history.fill(table, size, party, villain)
    region = fill_the_world(table)
    yield from pages(table, region, villain)
    yield from api(table, party, region)


def pages(table, region, villain):
    for person in (table.gm, table.ana):
        for route in ("campaign_home", "notes", "timeline", "relations"):
            yield get(person, route)
        yield get(person, "note", region)
        yield get(person, "map", region)
        yield get(person, "person", villain)
    pin = Pin.objects.latest("pk")
    yield tap(table.gm, "move_pin", pin, x=45_000, y=60_000)
    yield tap(table.gm, "place_party", region, x=50_000, y=50_000)
    yield tap(table.gm, "show", kind="map", which=region)
    yield get(table.screen, "screen")


def api(table, party, region):
    ash, _, cai = party
    spare = table.gmc("Spare")
    table.gmc("Brute", hp=30)
    table.gm.does("mark_absent", cai, on="on")
    table.battle(Brute="the_hulk")
    ids = {
        "campaign_id": table.campaign.pk,
        "character_id": cai.pk,
        "note_id": region.pk,
        "picture_id": region.map_id,
        "scene_id": table.round.encounter.scene_id,
        "session_id": GameSession.objects.earliest("pk").pk,
    }
    bodies = {
        "add_gmc": {"name": "Hob", "figures": figures_of(table)},
        "change_gmc": {"role": "Guard"},
        "change_threshold": {"threshold": "hp", "by": -1},
        "add_note": {"title": "More"},
        "change_note": {"text": "Run."},
        "roll_in_encounter": {"character": ash.pk},
        "roll_task": {"task": "notice"},
        "roll_dice": {"dice": "d6"},
    }
    own_ids = {
        "change_gmc": {"character_id": spare.pk},
        "delete_gmc": {"character_id": spare.pk},
        "delete_note": {"note_id": table.note("Spare").pk},
    }
    # A round cannot be rolled for once it has been advanced.
    for name, (method, path) in sorted(operations().items(), key=lambda it: it[0] == "advance"):
        for person in (table.gm, table.ana) if method == "get" else (table.gm,):
            headers = {"Authorization": f"Bearer {token_of(person)}"}
            headers["Content-Type"] = "application/json"
            body = b"" if method == "get" else json.dumps(bodies.get(name, {})).encode()
            address = path.format(**ids | own_ids.get(name, {}))
            yield TourRequest(person, f"API {name}", address, method.upper(), body, headers)


def token_of(person):
    """A new one each time, since a token's rate is limited."""
    Token.objects.all().delete()
    return bot(person).token
