"""From the end of one game session to the next, and beyond the room."""

import re
from datetime import date

from playwright.sync_api import expect

from tests.browser.room import go, open_session_menu, scrolls_sideways, tap, unfold
from tests.browser.tunnel import Tunnel

STORY = "The reeds stood up, and nobody had paid."
TEASER = "Who rang the bell under the salt?"


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_phone_in_another_zone_finds_the_recap_and_the_next_date(room, tmp_path):
    room.open_table()
    gm, tv = room.gm, room.tv(zone="America/New_York")
    phone = room.phone("Ana", plays="Isolt", zone="Asia/Tokyo")
    go(phone, "Home")
    go(gm, "Play")
    link(open_session_menu(gm), "End the game session")
    tap(gm, "End it, and edit the recap")
    text = gm.get_by_label("Text")
    text.fill(f"{STORY} %%Sunniva sent them.%%\n\n{text.input_value()}")
    tap(gm, "Save")
    go(gm, "Home")
    expect(phone.locator("#previously")).not_to_contain_text(STORY)
    tap(gm, "Share it")

    year = date.today().year + 2
    link(gm, "Set the date")
    gm.get_by_label("Day").fill(f"{year}-07-31")
    gm.get_by_label("Starts at").fill("19:30")
    gm.get_by_label("Time zone").select_option("Europe/Berlin")
    gm.get_by_label("Teaser").fill(TEASER)
    tap(gm, "Set the date")

    expect(phone.locator(".home-story")).to_have_text(STORY)
    next_game = phone.locator("#next-game")
    expect(next_game).to_contain_text(re.compile(rf"August 1, {year}, 2:30\sAM\sGMT\+9"))
    expect(next_game).to_contain_text(TEASER)
    expect(tv.locator("#idle")).to_contain_text(re.compile(rf"Jul 31, {year}, 1:30\sPM"))
    expect(tv.locator(".idle-recap")).to_have_text(STORY)
    tap(phone, "I can’t")
    expect(gm.locator("#next-game")).to_contain_text("Ana can’t.")
    assert not scrolls_sideways(phone)

    with phone.expect_download() as download:
        link(phone, "Take it home")
    download.value.save_as(file := tmp_path / "home.html")
    phone.context.set_offline(True)
    phone.goto(file.as_uri())
    link(phone.locator("nav"), "Recaps")
    expect(phone.get_by_text(STORY)).to_be_in_viewport()
    phone.get_by_role("link", name="The salt ford").first.click()
    expect(phone.get_by_role("heading", name="The salt ford", exact=True)).to_be_in_viewport()
    assert not scrolls_sideways(phone)


def test_the_gm_sets_up_a_tunnel_checks_it_and_copies_an_invitation_that_works(room):
    room.open_table()
    gm = room.gm
    with Tunnel(room.server, block=1) as tunnel:
        origin = tunnel.url("", "tunnel.test")
        unfold(gm, "Set up a tunnel")
        gm.get_by_label("The tunnel’s address").fill(origin)
        tap(gm, "Use it")
        expect(gm.locator("#tunnel-verdict")).to_contain_text("It works")
        tap(gm, "Copy the invitation")
        gm.get_by_label("The TV’s code").evaluate("field => field.removeAttribute('maxlength')")
        gm.get_by_label("The TV’s code").press("ControlOrMeta+v")
        expect(gm.get_by_label("The TV’s code")).to_have_value(re.compile(origin + room.invitation))
        room.phone("Ana", plays="Isolt", via=tunnel, host="tunnel.test")
        gm.route(f"{origin}/**", lambda route: route.abort())
        tap(gm, "Check it")
        expect(gm.locator("#tunnel-verdict")).to_contain_text("No answer")
