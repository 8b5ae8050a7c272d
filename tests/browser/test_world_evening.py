"""From a vault to the table: a GM brings a world in and opens it up, while a player watches."""

from playwright.sync_api import expect

from tests.browser.room import button, go, overhear, tap
from tests.browser.test_maps import pin
from tests.vaults import vault

SINKING = "The bell tower is sinking"


def connected(page):
    expect(page.locator("#live[data-connected]")).to_be_visible()


def add_pin(gm, name, at, secret=False):
    tap(gm, "Add a pin")
    gm.locator(".map-canvas").click(position=at)
    gm.get_by_label("A page, a person or a new name").fill(name)
    gm.get_by_role("checkbox", name="Secret").set_checked(secret)
    tap(gm, "Only a label")
    expect(pin(gm, name)).to_be_visible()


def test_a_vault_comes_in_and_reaches_a_phone_only_as_the_gm_opens_it_up(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Isolt")
    go(phone, "World")
    heard = overhear(phone)

    go(gm, "World")
    gm.get_by_role("link", name="Import").first.click()
    zipped = {"name": f"{vault.NAME}.zip", "mimeType": "application/zip", "buffer": vault.zipped()}
    gm.set_input_files("#vault-files", zipped)
    expect(gm.locator("#vault-counts")).to_contain_text("11 new notes")
    tap(gm, "Import")
    gm.get_by_role("link", name="Open the World").click()
    gm.locator("#top-places").get_by_role("link", name="Reedham").first.click()
    expect(gm.locator(".map-canvas.ready")).to_be_visible()
    connected(gm)

    assert "Reedham" not in heard()
    tap(gm, "Everyone")
    reedham = phone.locator("#top-places").get_by_role("link", name="Reedham").first
    expect(reedham).to_be_visible()
    earlier = heard()
    reedham.click()
    expect(phone.get_by_text("Forty houses stand over the water.")).to_be_visible()
    connected(phone)
    heard = overhear(phone)  # which a reload would lose

    add_pin(gm, "Smugglers", {"x": 300, "y": 150}, secret=True)
    add_pin(gm, "The ferry", {"x": 420, "y": 260})
    expect(pin(phone, "The ferry")).to_be_attached()

    assert SINKING not in earlier + heard()
    gm.locator(".passage", has_text=SINKING).get_by_role("button", name="Reveal").click()
    expect(phone.get_by_text(SINKING)).to_be_visible()

    gm.get_by_role("link", name="Add loot").click()
    gm.get_by_label("What it is").select_option(label="An item")
    gm.get_by_label("Name").first.fill("Eel spear")
    gm.get_by_label("Its text").first.fill("Barbed. %%It is cursed.%%")
    tap(gm, "Save")
    connected(gm)
    gm.get_by_label("Give Eel spear").click()
    assert "Eel spear" not in heard()
    gm.locator("#loot details[open]").get_by_role("button", name="Isolt").click()
    expect(phone.locator("#notices")).to_contain_text("Eel spear")
    earlier += heard()
    button(phone, "Look", exact=True).click()
    expect(phone.locator("#thing .prose")).to_have_text("Barbed.")

    everything = earlier + phone.content()
    for secret in ("Smugglers", "cursed", "The Stilts", "population", "of peat", "reeds.png"):
        assert secret not in everything
    assert room.faults == []
