from io import BytesIO

from PIL import Image

from maps import actions
from maps.models import Pin, Spot
from notes import pictures
from notes.models import Note
from tests.areas import Area
from tests.growth.tour_requests import get, newest, picture, tap


def a_picture(table, colour="tan", size=(80, 60)):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return pictures.add(table.gm.seat, file.getvalue(), f"{colour}.png")


def a_map(table, title="The coast", audience="everyone"):
    note = table.note(title, audience=audience)
    actions.set_map(table.gm.seat, note, a_picture(table))
    note.refresh_from_db()
    return note


def rows(table, _):
    pin = actions.add_pin(table.gm.seat, a_map(table, "A chart"), Spot(5, 5), label="A wreck")
    return {"pin": pin}


def tour(table, size, scene, ash, villain):
    gm = table.gm
    note = a_map(table, "The chart")
    inner = a_map(table, "The inner chart")
    for number in range(3):
        actions.add_pin(
            gm.seat, note, Spot(25_000 * number + 20_000, 80_000), label=f"Reef {number}"
        )
    yield tap(gm, "set_map", note, picture=picture())
    yield get(gm, "new_pin", note, x=100, y=100)
    yield get(gm, "pin_targets", note, q="chart")
    yield tap(gm, "add_pin", note, x=20_000, y=40_000, character=villain, secret="on")
    yield tap(gm, "add_pin", note, x=70_000, y=40_000, q="The shoal", new_place="on")
    yield tap(gm, "add_pin", note, x=40_000, y=60_000, note=newest(Note))
    pin = newest(Pin)
    yield tap(gm, "move_pin", pin, x=45_000, y=60_000)
    yield tap(gm, "label_pin", pin, label="The sound")
    yield tap(gm, "link_pin", pin, note=inner)
    yield get(gm, "pin_card", pin)
    yield tap(gm, "place_party", inner, x=50_000, y=50_000)
    yield get(gm, "new_pin", note, x=100, y=100, party="on")
    for person in (gm, table.ana):
        yield get(person, "map", note)
        yield get(person, "note", inner)
    yield tap(gm, "hide_pin", pin, on="on")
    yield tap(gm, "remove_pin", pin)


AREA = Area(
    players="map",
    gm="set_map new_pin pin_targets add_pin place_party "
    "pin_card move_pin label_pin link_pin hide_pin remove_pin",
    no_pages="new_pin pin_targets pin_card",
    linear="pin_targets",
    pages=2,
    subjects="map",
    rows=rows,
    knows_no_game=True,
    tour=tour,
)
