"""Taps in a text, with a player watching."""

import re

from playwright.sync_api import expect

from tests.browser.room import button, overhear, tap
from tests.notes.area import TEXT


def test_a_gm_reveals_ticks_and_rolls_and_a_player_sees_only_what_was_revealed(room):
    room.open_table("Salt")
    gm = room.gm
    ana = room.phone("Ana")
    gm.goto(re.sub(r"(/c/\d+/).*", r"\1notes/new/", gm.url))
    gm.get_by_label("Title", exact=True).fill("Tolls")
    gm.get_by_label("Text", exact=True).fill(TEXT)
    gm.keyboard.press("Control+s")
    expect(gm.locator("#live[data-connected]")).to_be_visible()
    tap(gm, "Everyone")
    expect(button(gm, "Everyone")).to_have_attribute("aria-pressed", "true")
    ana.goto(gm.url)
    expect(ana.locator("#live[data-connected]")).to_be_visible()
    heard = overhear(ana)

    gm.get_by_role("checkbox", name="Find the seal").click()
    expect(ana.get_by_role("img", name="Done", exact=True)).to_have_count(2)
    gm.locator(".passage").get_by_role("button", name="Reveal").click()
    expect(ana.get_by_text("The seal is false.")).to_be_visible()
    tap(gm, "Make it secret again")
    expect(ana.get_by_text("The seal is false.")).to_have_count(0)

    tap(ana, "Roll 2d6+1")
    expect(ana.locator("#toasts")).to_contain_text(re.compile(r"2d6\+1: \d \+ \d \+ 1 = \d+"))
    tap(ana, "Roll d6")
    expect(ana.locator("#toasts")).to_contain_text(re.compile("mules|Rain"))
    assert "kept back" not in heard()
