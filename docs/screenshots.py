"""Takes the pictures in docs/images/. Run from the checkout: python -m docs.screenshots"""

import tempfile
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.room import (
    Room,
    button,
    close_drawer,
    go,
    key_in,
    next_beat,
    open_drawer,
    open_session_menu,
    pick_roll,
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


def take(page, name, part=None):
    """As a WebP, which is a fraction of a PNG's size."""
    page.wait_for_timeout(900)
    shot = (part or page).screenshot()
    Image.open(BytesIO(shot)).save(IMAGES / f"{name}.webp", quality=85, method=6)


def follow(page, link):
    page.get_by_role("main").get_by_role("link", name=link, exact=True).first.click()


def wait_out_toasts(page):
    expect(page.locator(".toast")).to_have_count(0, timeout=20_000)


def play(room):
    gm = room.gm
    room.open_table()
    tv = room.tv((1280, 720))
    phones = {
        pc: room.phone(f"Player {number}", pc, scheme="dark") for number, pc in enumerate(ROLLS, 1)
    }
    wait_out_toasts(gm)
    take(gm, "table")
    go(gm, "Play")
    take(gm, "gm-scene")
    unfold(phones["Isolt"], "How is Isolt feeling?")
    button(phones["Isolt"], "Enraged").click()
    browse_the_world(gm)
    browse_the_people(gm)
    browse_the_plan(gm)
    go(gm, "Play")
    show_the_scene(gm, tv, phones["Keth"])
    call_for_a_roll(gm)
    make_a_roll(phones["Keth"])
    fight(gm, tv, phones)
    end_the_game_session(gm)
    set_the_next_date(gm, phones)


def browse_the_world(gm):
    go(gm, "World")
    follow(gm, "Brinemarket")
    expect(gm.locator(".leaflet-image-layer").first).to_be_visible()
    take(gm, "world")
    take(gm, "map", gm.locator(".leaflet-container").first)
    follow(gm, "Edit")
    expect(gm.get_by_role("toolbar", name="Formatting")).to_be_visible()
    take(gm, "editor")
    go(gm, "World")
    follow(gm, "Timeline")
    take(gm, "timeline")


def browse_the_people(gm):
    go(gm, "People")
    take(gm, "faces")
    follow(gm, "Loves and hates")
    take(gm, "people")


def browse_the_plan(gm):
    go(gm, "Scenes")
    gm.get_by_role("row", name="Captain Varr").get_by_role("link", name="The Crescendo").click()
    take(gm, "scenes")
    follow(gm, "Fight · The salt ford")
    take(gm, "scene-page")
    tune_the_fight(gm)


def tune_the_fight(gm):
    gm.goto(f"{gm.url.partition('?')[0]}forecast/")
    gm.get_by_role("link", name="Tune this fight").click()
    gm.get_by_role("radio", name="Close").check()
    button(gm, "Find three fights").click()
    heading = gm.get_by_role("heading", name="A close fight")
    expect(heading).to_be_focused(timeout=90_000)
    heading.evaluate("heading => heading.scrollIntoView()")
    take(gm, "tuning")


def call_for_a_roll(gm):
    drawer = open_drawer(gm, "Call for a roll")
    expect(drawer.get_by_role("button", name="Call for it")).to_be_attached()
    take(gm, "call")
    close_drawer(gm)


def make_a_roll(phone):
    pick_roll(phone, "Notice")
    take(phone, "phone-odds")
    tap(phone, "Roll")
    phone.wait_for_timeout(1500)  # the dice tumble
    take(phone, "phone-roll")
    tap(phone, "Accept the result")
    go(phone, "Keth")
    take(phone, "phone-sheet")
    go(phone, "Play")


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
    wait_out_toasts(gm)
    take(gm, "home")
    phones["Isolt"].evaluate("scrollTo(0, 0)")
    take(phones["Isolt"], "phone-home")


def show_the_scene(gm, tv, phone):
    take(phone, "phone-play")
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
    wait_out_toasts(gm)
    take(gm, "drawer")
    close_drawer(gm)


def fight(gm, tv, phones):
    tap(gm, "Start Battle")
    expect(button(phones["Isolt"], "Archery")).to_be_visible()
    take(phones["Isolt"], "phone-declare")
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
    unfold(gm, "Start another way")
    unfold(gm, "Start with an ambush")
    gm.get_by_label("Who springs it").select_option("party")
    gm.get_by_label("The others").select_option("")
    gm.get_by_label("When a GMC is attacked").select_option("always")
    gm.get_by_label("Declare before acting").uncheck()
    tap(gm, "Start with these settings")
    for _ in range(4):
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
