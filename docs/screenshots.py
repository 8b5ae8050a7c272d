"""Takes the pictures in docs/images/. Run from the checkout: python -m docs.screenshots"""

import tempfile
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.room import (
    Room,
    button,
    close_drawer,
    go,
    key_in,
    next_beat,
    open_session_menu,
    tap,
    unfold,
)
from tests.server import Server

IMAGES = Path(__file__).parent / "images"

ROLLS = {
    "Isolt": ([2, 3, 3, 4, 5, 5], [1, 5, 9]),
    "Bram": ([3, 6], [2, 4, 8]),
    "Keth": ([1, 2, 4, 6], [1, 7]),
    "Oona": ([4], [3, 10]),
}
ANSWERS = ("I’m coming", "I’m coming", "I’m coming", "Maybe")
PREVIOUSLY = "Halfway over the ford, the reeds stood up. Isolt knew the man who led them."


def take(page, name):
    page.wait_for_timeout(900)
    page.screenshot(path=IMAGES / f"{name}.png")


def play(room):
    gm = room.gm
    room.open_table()
    tv = room.tv((1280, 720))
    phones = {pc: room.phone(f"Player of {pc}", pc, scheme="dark") for pc in ROLLS}
    unfold(phones["Isolt"], "How is Isolt feeling?")
    button(phones["Isolt"], "Enraged").click()
    go(gm, "World")
    gm.get_by_role("main").get_by_role("link", name="The Salt Coast").first.click()
    gm.get_by_role("main").get_by_role("link", name="Brinemarket").first.click()
    expect(gm.locator(".leaflet-image-layer").first).to_be_visible()
    take(gm, "world")
    go(gm, "People")
    gm.get_by_role("link", name="Loves and hates").click()
    take(gm, "people")
    go(gm, "Scenes")
    gm.get_by_role("row", name="Captain Varr").get_by_role("link", name="The Crescendo").click()
    take(gm, "scenes")
    go(gm, "Play")
    show_the_scene(gm, tv, phones["Keth"])
    fight(gm, tv, phones)
    end_the_game_session(gm)
    set_the_next_date(gm, phones)


def end_the_game_session(gm):
    open_session_menu(gm).get_by_role("link", name="End the game session").click()
    tap(gm, "End it, and edit the recap")
    text = gm.get_by_label("Text")
    text.fill(f"{PREVIOUSLY}\n\n{text.input_value()}")
    tap(gm, "Save")
    go(gm, "Home")
    tap(gm, "Share it")


def set_the_next_date(gm, phones):
    go(gm, "Home")
    gm.get_by_role("link", name="Set the date").click()
    gm.get_by_label("Day").fill(str(date.today() + timedelta(days=5)))
    gm.get_by_label("Teaser").fill("There is a light on the causeway, and nobody is carrying it.")
    tap(gm, "Set the date")
    for phone, answer in zip(phones.values(), ANSWERS, strict=True):
        go(phone, "Home")
        tap(phone, answer)
    expect(gm.locator(".toast")).to_have_count(0, timeout=20_000)
    take(gm, "home")
    phones["Isolt"].evaluate("scrollTo(0, 0)")
    take(phones["Isolt"], "phone-home")


def show_the_scene(gm, tv, phone):
    gm.keyboard.press("/")
    gm.get_by_label("Search the campaign").fill("toll writ")
    gm.locator("#found").get_by_role("link", name="The toll writ").first.click()
    gm.locator("#drawer").get_by_role("button", name="on TV").click()
    expect(tv.get_by_text("The toll writ")).to_be_visible()
    take(tv, "screen-scene")
    close_drawer(gm)
    button(phone, "Later").click()
    button(gm, "Whisper to Keth").click()
    gm.keyboard.type("The reeds on the left are moving against the wind.")
    gm.keyboard.press("Enter")
    expect(phone.locator(".whisper")).to_be_visible()
    take(phone, "phone-scene")
    tap(phone, "Dismiss the whisper")
    gm.locator(".prose").get_by_role("link", name="The salt ford").first.click()
    expect(gm.locator("#drawer .leaflet-image-layer").first).to_be_visible()
    expect(gm.locator(".toast")).to_have_count(0, timeout=20_000)
    take(gm, "gm-scene")
    close_drawer(gm)


def fight(gm, tv, phones):
    tap(gm, "Start Battle")
    for pc, phone in phones.items():
        key_in(phone, *ROLLS[pc])
    take(phones["Bram"], "phone")
    for phone in phones.values():
        tap(phone, "Ready")
    beat = ""
    while beat != "4/5":
        beat = gm.locator("#count-on [name=beat]").input_value()
        next_beat(gm)
        expect(gm.locator("#undo")).to_contain_text(f"beat {beat}")
    expect(tv.locator("#banner [data-at]:visible")).to_contain_text("Isolt hits", timeout=20_000)
    take(tv, "shared-screen")
    take(gm, "battle")


def play_step(room):
    gm = room.gm
    gm.goto(room.server.url("/", "table.test"))
    room.open_table(sample="Add the Step sample")
    tv = room.tv((1280, 720))
    go(gm, "Play")
    unfold(gm, "Other ways")
    unfold(gm, "Start with an ambush")
    gm.get_by_label("Who springs it").select_option("party")
    gm.get_by_label("The others").select_option("")
    gm.get_by_label("When a GMC is attacked").select_option("always")
    gm.get_by_label("Declare before acting").uncheck()
    tap(gm, "Start it")
    for _ in range(2):
        gm.get_by_label("An attack ends the turn").check()
        gm.locator("#fight-dock .primary").click()
        gm.wait_for_timeout(2500)
    take(tv, "step-screen")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        room = Room(chromium.launch(playwright), server)
        play(room)
        play_step(room)
