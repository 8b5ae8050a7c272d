"""A round with no pointer, and what a screen reader is told of it."""

import re
from urllib.parse import urljoin

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.room import LAPTOP, button, go, tap

BEAT = re.compile(r"^On \d")


def reach(page, control):
    """With Tab alone."""
    expect(control).to_be_enabled()
    for _ in range(80):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}.")


def press(page, name):
    reach(page, button(page, name, exact=True))
    page.keyboard.press("Enter")


def test_a_whole_round_is_played_by_keyboard_and_every_beat_is_announced(room):
    gm = room.gm
    room.open_table()
    player = room.phone("First", "Isolt")
    player.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
    go(gm, "Play")
    for page in (gm, player):
        page.evaluate("taps = 0")

    press(gm, "Start Battle")
    press(player, "Roll")
    ready = button(player, "Ready")
    expect(ready).to_be_focused()
    expect(player.get_by_role("log")).to_contain_text("Your sets: ")
    expect(ready).to_be_enabled()
    player.keyboard.press("Enter")
    expect(button(player, "Think again")).to_be_visible()
    expect(player.get_by_role("log").locator("p").last).to_contain_text("Waiting for Bram")

    press(gm, "Roll for those waiting")
    expect(gm.locator("#next-beat")).to_be_focused()
    expect(player.get_by_role("log")).to_contain_text("Everyone has chosen")
    expect(gm.locator("#next-beat")).to_be_enabled()
    gm.keyboard.press("n")
    for page in (gm, player):
        expect(page.get_by_role("log").locator("p", has_text=BEAT)).to_have_count(1)
    gm.keyboard.press("u")
    for page in (gm, player):
        expect(page.get_by_role("log")).to_contain_text("That is undone.")
    while not button(gm, "Next round").count():
        shown = gm.locator("#gm-battle").get_attribute("data-shown")
        gm.keyboard.press("d")
        expect(gm.locator("#gm-battle")).not_to_have_attribute("data-shown", shown)

    beats = gm.locator("#banner [data-at]")
    for page in (gm, player):
        told = page.get_by_role("log").locator("p", has_text=BEAT)
        expect(told).to_have_count(1 + beats.count(), timeout=60_000)
        expect(told.last).to_have_text(beats.last.get_attribute("data-says"))
    press(gm, "Next round")
    for page in (gm, player):
        expect(page.get_by_role("log")).to_have_text("Round 2")
        assert page.evaluate("taps") == 0
    expect(button(player, "Roll", exact=True)).to_be_focused()


def test_single_keys_can_be_turned_off_and_on_again(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    tap(gm, "Start Battle")
    account = gm.context.new_page()
    account.goto(urljoin(gm.url, reverse("account")))
    account.get_by_label("Single-key shortcuts").uncheck()
    for page in (account, gm):
        page.reload()
    expect(account.get_by_label("Single-key shortcuts")).not_to_be_checked()
    expect(gm.locator("kbd:visible")).to_have_count(0)
    expect(button(gm, "Roll for those waiting")).to_be_enabled()
    gm.evaluate("clicks = 0, addEventListener('click', () => clicks++, true)")
    for key in "du/":
        gm.keyboard.press(key)
    assert gm.evaluate("clicks") == 0
    expect(gm.locator("#finder")).to_be_hidden()

    account.get_by_label("Single-key shortcuts").check()
    gm.wait_for_function("() => localStorage.countupSingleKeys === 'true'")
    gm.keyboard.press("d")
    expect(gm.locator("#next-beat")).to_be_visible()
    gm.keyboard.press("/")
    expect(gm.locator("#finder")).to_be_visible()
