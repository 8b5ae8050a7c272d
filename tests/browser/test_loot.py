"""Loot goes from the GM's Play page to a phone, and on through the stash."""

from playwright.sync_api import expect

from tests.browser.double_taps import tap_twice
from tests.browser.room import button, go, tap, unfold


def prepare(gm, sort, **fields):
    gm.get_by_label("What it is").select_option(label=sort)
    for label, text in fields.items():
        gm.get_by_label(label).first.fill(text)


def test_a_player_sees_loot_arrive_and_puts_it_in_the_stash(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Isolt")
    go(gm, "Scenes")
    gm.locator("th", has_text="Ambush at the salt ford").locator(".to-page").click()
    gm.get_by_role("link", name="Add loot").click()
    prepare(gm, "Shells", **{"How many": "43"})
    tap(gm, "Save and add another")
    expect(gm.get_by_text("Saved: 43 shells.")).to_be_visible()
    prepare(gm, "An item", Name="Silk rope", **{"Its text": "Light. %%It is stolen.%%"})
    gm.get_by_label("Its dice").select_option("+1d6")
    gm.get_by_label("The rolls that it touches").select_option("Climb")
    tap(gm, "Save")
    expect(gm.locator("#loot")).to_contain_text("Silk rope")

    go(gm, "Play")
    gm.get_by_label("Give 43 shells").click()
    tap_twice(button(gm, "Split it"), 200)
    expect(phone.locator("#notices")).to_contain_text("Isolt gets 10 shells.")
    expect(gm.get_by_label("Give 43 shells")).to_have_count(0)  # or two folds would be open
    gm.get_by_label("Give Silk rope").click()
    gm.locator("#loot details[open]").get_by_role("button", name="Isolt").click()
    expect(phone.locator("#notices")).to_contain_text("Silk rope (+1d6 to Climb)")
    tap(phone, "Look")
    expect(phone.locator("#thing .prose")).to_have_text("Light.")

    phone.get_by_role("link", name="To the sheet").click()
    unfold(phone, "Pass something")
    phone.get_by_role("radio", name="Silk rope").check()
    tap(phone, "The stash")
    gm.get_by_role("link", name="Party stash").click()
    stashed = gm.locator("#drawer [id$=-stashed]")
    expect(stashed).to_contain_text("33 shells")  # the sample's 30, and what did not divide
    expect(stashed).to_contain_text("Silk rope")
    assert room.faults == []
