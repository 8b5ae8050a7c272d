"""What a live page does when the game moves under it, or the server goes away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.double_taps import tap_twice
from tests.browser.room import button, expect_hp, go, key_in, open_drawer, select, start_count, tap


def test_typing_and_its_error_survive_other_peoples_actions(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Player", "Oona")
    go(gm, "Play")
    tap(gm, "Start Battle")
    phone.get_by_text("I rolled real dice").click()
    faces = phone.get_by_label("The faces")
    faces.fill("7 / 2 3")
    faces.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("A d6 has no face “7”")

    select(gm, "Oona")
    tap(gm, "Oona: 1 HP less")
    expect(phone.locator("#own-hp")).to_contain_text("10 / 11")
    expect(faces).to_have_value("7 / 2 3")
    expect(faces).to_be_focused()
    expect(phone.locator(".keypad").get_by_role("alert")).to_contain_text("no face")


@pytest.mark.database
def test_a_screen_says_that_it_is_out_of_touch_and_catches_up(room):
    gm = room.gm
    room.open_table()
    tv, phone = room.tv(), room.phone("Player", "Oona")
    go(gm, "Play")
    select(gm, "Oona")
    assert room.server.stop() == ""
    for screen in (gm, tv, phone):
        expect(screen.locator("#out-of-touch")).to_be_visible()
    tap(gm, "Oona: 1 HP less")
    expect(gm.locator(".toast")).to_contain_text("did not answer")

    room.server.start()
    tap(gm, "Oona: 1 HP less")
    for screen in (tv, phone):
        expect_hp(screen, "Oona", 10)
        expect(screen.locator("#out-of-touch")).to_be_hidden()


def test_a_double_tap_is_one_tap(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Player", "Oona")
    go(gm, "Play")
    tap(gm, "Start Battle")
    key_in(phone, [1], [2, 3])
    tap(phone, "Ready")
    tap_twice(button(gm, "Roll for those waiting"), 200)
    tap_twice(gm.locator("#next-beat"), 200)
    tap(gm, "End Battle")
    expect(gm.locator("#gm-scene")).to_be_visible()
    open_drawer(gm, "Log")
    expect(gm.locator("#recent")).to_contain_text("ends")
    expect(gm.locator("#recent li", has_text="Round 1, beat")).to_have_count(1)
    expect(gm.locator("#recent li", has_text=re.compile(r"Round 1, beat \d"))).to_have_count(1)


def test_the_gm_steps_and_undoes_by_keyboard(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    tap(gm, "Start Battle")
    start_count(gm)
    expect(gm.locator("#next-beat")).to_be_enabled()
    dice = gm.locator("#next-beat .set")
    beat = dice.get_attribute("aria-label")
    gm.keyboard.press("n")
    expect(gm.locator("#undo")).to_contain_text(f"beat {beat}")
    gm.keyboard.press("u")
    expect(dice).to_have_accessible_name(beat)


def test_the_grid_explains_a_dead_end_and_takes_a_way_out(room):
    gm = room.gm
    room.open_table()
    go(gm, "Scenes")
    varr = gm.get_by_role("row", name="Captain Varr")
    varr.get_by_role("link", name="The Hulk").click()
    expect(button(gm, "The Crescendo")).to_be_disabled()
    expect(button(gm, "The Crescendo")).to_contain_text("Pinned for Captain Varr in scene 3")
    button(gm, "The Unreliable").click()
    expect(varr.get_by_role("link", name="The Unreliable")).to_have_count(2)

    gm.get_by_role("link", name="3 · Varr’s camp").click()
    tap(gm, "Delete")
    expect(gm.get_by_role("dialog")).to_contain_text(
        "“Parley at the pans” (The Unreliable, pinned)"
    )
    tap(gm, "Unpin")
    expect(gm.get_by_role("link", name="4 · Parley at the pans")).to_be_visible()
    expect(varr.get_by_role("link", name="The Unreliable")).to_have_count(1)
