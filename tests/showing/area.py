from scenes.models import Scene
from tests.areas import Area
from tests.growth.tour_requests import get, tap
from tests.maps.area import a_map, a_picture
from tests.showing.cast import keys_of, on_tv

LONG = "The salt is weighed at the gate, and *again* at the quay. " * 60


def tour(table, size, scene, ash, villain):
    gm, ana = table.gm, table.ana
    for number in range(size):
        table.note(f"Rumour {number}", audience="everyone")
    writ = table.note("The writ", LONG, kind="handout")
    chart = a_map(table, "The shown chart")
    picture = a_picture(table, "navy")
    gm.does("tie_scene", writ, scene=scene)
    gm.saves("edit_scene", scene, aloud="Salt is everywhere.")
    yield tap(gm, "send_read_aloud", Scene.objects.get(pk=scene.pk), on="on")
    yield tap(gm, "show", kind="note", which=writ)
    yield tap(gm, "turn_shown", key=on_tv(table).card.key, page=2)
    yield get(gm, "note", writ)
    for person, route in ((gm, "play"), (ana, "play"), (table.screen, "screen"), (ana, "notes")):
        yield get(person, route)
    yield get(ana, "note", writ)
    yield tap(ana, "put_off_shown", key=on_tv(table).card.key)
    yield tap(ana, "read_shown", kind="note", which=writ)
    yield tap(gm, "show", kind="picture", which=picture, to_phones="on", phones=[ana.seat.pk])
    yield get(ana, "shown", it=keys_of(ana)[0])
    yield get(ana, "shown")
    yield tap(gm, "take_back_shown", kind="picture", which=picture)
    yield tap(gm, "show", kind="map", which=chart)
    yield tap(gm, "steer_map", chart, left=0, top=0, right=50_000, bottom=50_000)
    yield tap(gm, "ping_map", chart, x=10, y=10)
    yield get(table.screen, "map_view")
    for person, route, rows in ((gm, "play", ()), (gm, "map", (chart,)), (gm, "screen", ())):
        yield get(person, route, *rows)
    yield tap(gm, "hide_shown", key=on_tv(table).card.key)
    yield tap(gm, "send_read_aloud", scene)
    yield tap(ana, "read_all_shown")
    table.ben.does("read_all_shown")


AREA = Area(
    everyone="map_view",
    players="shown read_shown read_all_shown put_off_shown",
    gm="show hide_shown turn_shown take_back_shown steer_map ping_map send_read_aloud",
    no_pages="map_view",
    pages=2,
    subjects="shown",
    knows_no_game=True,
    tour=tour,
)
