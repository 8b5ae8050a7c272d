"""One round, with the GM, a phone and the TV all in Firefox or all in WebKit."""

from urllib.parse import urlsplit

import pytest

from tests.browser.engines import devices, firefox, webkit
from tests.server import Server
from tests.visitor import HOST

pytestmark = pytest.mark.slow


def first_deed(screen):
    return screen.find("#banner [data-says]").get_attribute("data-says").split(". ")[0]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round(engine, data_folder):
    with Server(data_folder) as server, devices(engine, server) as device:
        gm = device((1400, 900), server.first_run)
        gm.fill(**HOST)
        gm.tap("Create account")
        gm.tap("Add the sample campaign")
        gm.tap("Table")

        phone = device((500, 800), urlsplit(gm.reads("#invitation")).path)
        phone.fill(name="Ana")
        phone.tap("Take a seat")
        phone.find("#live[data-connected]")
        phone.tap("Play Oona")
        phone.find("#player-scene")

        tv = device((1280, 720), "/tv")
        gm.fill(code=tv.reads(".code"))
        gm.tap("Pair the TV")
        tv.find("#live[data-connected]")
        assert tv.driver.current_url.endswith("/screen/")

        gm.tap("Play")
        gm.find("#live[data-connected] #gm-scene")
        gm.tap("Start Battle")
        phone.tap("I rolled real dice")
        for name in ("d6 showing 4", "d10 showing 7", "d10 showing 8", "Use these dice"):
            phone.tap(name)
        phone.find(".tray")
        for onward in ("Next", "Next", "Got it"):  # the cards of a first roll
            phone.tap(onward)
        phone.tap("Pair by hand")
        phone.tap("d6 showing 4")
        phone.tap("d10 showing 8")
        phone.find(".paired [aria-label='4/8']")
        phone.tap("Ready")
        phone.sees(".hand", "Think again")

        gm.tap("Roll for those waiting")
        gm.tap("Next: ")
        told = first_deed(gm)
        for screen in (phone, tv):
            assert screen.reads("#banner [data-at]")
            assert first_deed(screen) == told

        gm.tap("Play out the round")
        gm.tap("Next round")
        for screen in (gm, phone, tv):
            screen.sees("[data-round-name]", "Round 2")
            assert screen.words("#stuck, #too-old") == ""
        left = tv.words(".member .gauge.hp b").split()
        assert left == gm.words("#fighters-party .fighter-figure.hp b").split()
        assert left != ["15", "17", "13", "11"]  # what the party began with
