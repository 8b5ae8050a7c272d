"""Takes the pictures in docs/images/. Run from the checkout: python -m docs.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.room import Room, button, go, key_in, tap
from tests.server import Server

IMAGES = Path(__file__).parent / "images"

ROLLS = {
    "Isolt": ([2, 3, 3, 4, 5, 5], [1, 5, 9]),
    "Bram": ([3, 6], [2, 4, 8]),
    "Keth": ([1, 2, 4, 6], [1, 7]),
    "Oona": ([4], [3, 10]),
}


def take(page, name):
    page.wait_for_timeout(600)
    page.screenshot(path=IMAGES / f"{name}.png")


def play(room):
    gm = room.gm
    room.open_table()
    tv = room.tv((1280, 720))
    phones = {pc: room.phone(f"Player of {pc}", pc, scheme="dark") for pc in ROLLS}
    button(phones["Isolt"], "Enraged").click()
    go(gm, "Scenes")
    gm.get_by_role("row", name="Captain Varr").get_by_role("link", name="The Crescendo").click()
    take(gm, "scenes")
    go(gm, "Play")
    tap(gm, "Start Battle")
    for pc, phone in phones.items():
        key_in(phone, *ROLLS[pc])
    take(phones["Bram"], "phone")
    for phone in phones.values():
        tap(phone, "Ready")
    beat = ""
    while beat != "4/5":
        beat = button(gm, "Next beat").locator("small").inner_text()
        button(gm, "Next beat").click()
        expect(gm.locator("#undo")).to_contain_text(f"beat {beat}")
    expect(tv.locator("#banner [data-at]:visible")).to_contain_text("Isolt hits")
    take(tv, "shared-screen")
    take(gm, "battle")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        play(Room(chromium.launch(playwright), server))
