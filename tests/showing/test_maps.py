import pytest

from campaigns.models import Campaign
from maps import actions
from maps.models import Spot
from tests.maps.area import a_map
from tests.showing.cast import on_tv, show

VIEW = {"left": 10, "top": 20, "right": 50_000, "bottom": 60_000}


@pytest.fixture
def coast(table):
    return a_map(table, audience=None)


def test_the_tv_gets_the_gms_view_and_pings_with_no_write_to_the_campaign(table, coast):
    show(table, "map", coast)
    before = (Campaign.objects.get().revision, table.log())
    table.gm.does("steer_map", coast, **VIEW)
    for x in (5, 7):
        table.gm.does("ping_map", coast, x=x, y=9)
    pings = {"ping_x": 7, "ping_y": 9, "pings": 2, "key": on_tv(table).card.key}
    assert table.screen.get("map_view").json() == VIEW | pings
    assert (Campaign.objects.get().revision, table.log()) == before


def test_a_map_that_is_not_on_the_tv_steers_nothing(table, coast):
    show(table, "map", coast, table.ana)
    assert table.gm.is_refused("steer_map", coast, **VIEW) == "That map is not on the TV."
    assert table.screen.get("map_view").json() == {}
    show(table, "map", a_map(table, "The town"))
    table.gm.is_refused("ping_map", coast, x=1, y=1)
    assert table.screen.get("map_view").json()["pings"] == 0


def test_a_view_of_nothing_is_refused(table, coast):
    show(table, "map", coast)
    assert "none of the map" in table.gm.is_refused("steer_map", coast, **VIEW | {"right": 10})


def test_a_pin_reaches_the_tv_once_it_is_revealed(table, coast):
    pin = actions.add_pin(table.gm.seat, coast, Spot(5, 5), label="A wreck", secret=True)
    show(table, "map", coast)
    assert "A wreck" not in table.gm.reads("screen")
    before = on_tv(table).version
    table.gm.does("hide_pin", pin)
    assert "A wreck" in table.screen.reads("screen")
    assert on_tv(table).version != before


def test_a_page_that_loses_its_map_leaves_the_tv(table, coast):
    show(table, "map", coast)
    table.gm.does("set_map", coast, remove="on")
    assert on_tv(table) is None
    assert "has no map now" in table.gm.is_refused("show", kind="map", which=coast)
