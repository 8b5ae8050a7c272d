"""A character's life on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import (
    button,
    close_drawer,
    go,
    key_in,
    open_session_menu,
    pick_roll,
    scrolls_sideways,
    select,
    tap,
    unfold,
)


def rate(phone, **ratings):
    for name, rating in ratings.items():
        phone.get_by_role("radiogroup", name=name).get_by_label(str(rating)).check()


def link(page, name):
    page.get_by_role("link", name=name).first.click()
    assert not scrolls_sideways(page)


def choose(phone, task):
    pick_roll(phone, task)
    expect(phone.locator("#declare")).to_be_visible()
    assert not scrolls_sideways(phone)


def test_a_character_is_made_heals_a_friend_learns_from_a_collision_and_spends_xp(room):
    gm = room.gm
    room.open_table()
    tv, friend, phone = room.tv(), room.phone("Friend", "Bram"), room.phone("Player")
    go(gm, "Play")
    select(gm, "Bram")
    for _ in range(5):
        tap(gm, "Bram: 1 HP less")
    close_drawer(gm)

    link(phone, "Make a character")
    tap(phone, "Point by point")
    totals = phone.locator("#totals")
    expect(totals).to_contain_text("2 Stat points left")
    phone.get_by_label("Name", exact=True).fill("Éowen")
    rate(phone, Intuition=2, Action=2, Education=3, Battle=5, Reason=5)
    expect(totals).to_contain_text("1 Skill point too many")
    rate(phone, Reason=4)
    expect(totals).to_contain_text("HP 15 Skep 14 Eq 6")
    phone.reload()
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Éowen")
    tap(phone, "Create character")
    expect(phone.get_by_role("alert")).to_contain_text("3 Education categories left")
    for category in ("Run", "Stealth", "Medicine", "Sailing"):
        phone.get_by_label(category, exact=True).check()
    phone.get_by_label("Languages").fill("Marsh cant")
    phone.get_by_label("Pride in Help").check()
    expect(totals).to_contain_text("Ready to play")
    phone.reload()
    expect(totals).to_contain_text("Ready to play")
    assert not scrolls_sideways(phone)
    tap(phone, "Create character")
    expect(phone.locator("#skill-education")).to_contain_text(
        "Medicine, Sailing, Language (Marsh cant)"
    )
    assert not scrolls_sideways(phone)

    tap(gm, "Bring Éowen in")
    go(phone, "Play")
    choose(phone, "First aid")
    expect(phone.locator(".pool")).to_have_text("3d6 / 2d10")
    key_in(phone, [1, 2, 6], [4, 10])
    expect(phone.locator("#reading")).to_contain_text("Bram: +4 HP; −2 Eq")
    expect(tv.locator("#rolls")).to_contain_text("Éowen: First aid")
    tap(phone, "Apply it")
    expect(friend.locator("#own-tracks .here-track.hp")).to_contain_text("12 / 17")
    tap(friend, "Apply")
    expect(friend.locator("#own-tracks .here-track.hp")).to_contain_text("16 / 17")

    link(phone, "Back to Play")
    choose(phone, "Work it out")
    phone.get_by_label("The faces").fill("1 2 3 5 / 3 8")  # the keypad is open: it remembers
    tap(phone, "Use these dice")
    button(phone, "Take a disaster, gain +1 Reason").click()
    expect(phone.locator("#reading")).to_contain_text("A collision")
    tap(phone, "Accept the result")
    link(gm, "Name the disaster")
    gm.get_by_label("What goes wrong").fill("She proves that the ford is dry")
    tap(gm, "So it goes")
    link(phone, "Sheet")
    expect(phone.locator("#skill-reason")).to_contain_text("+1 next scene")
    link(gm, "Back to Play")
    tap(gm, "End scene")
    tap(gm, "Start Varr’s camp")
    expect(phone.locator("#skill-reason > b")).to_have_text("5d6/2d10")

    open_session_menu(gm)
    link(gm, "Rest and XP")
    tap(gm, "Award")
    link(phone, "1 XP")
    button(phone, "Hit Points").click()
    expect(phone.locator("#ledger")).to_contain_text("Hit Points +1")
    link(phone, "Back to the sheet")
    expect(phone.locator(".amount").first).to_have_text("16 / 16")


def test_a_likely_roll_takes_two_taps_any_other_three_and_options_change_the_pool(room):
    room.open_table()
    phone = room.phone("Player", "Isolt")
    choose(phone, "Run")
    phone.get_by_text("Bring Love or Hate to it?").click()
    phone.get_by_label("Hate stands in").check()
    expect(phone.locator(".sources")).to_contain_text("Hate 1, Action 2")
    go(phone, "Play")
    unfold(phone, "More rolls")  # one
    phone.get_by_role("link", name="Forage").click()  # two
    tap(phone, "Roll")  # three
    expect(phone.locator("#reading .said")).to_have_text(
        "In 5 hours you find a day’s food for two, or a hungry day for four."
    )
    unfold(phone, "Pair by hand")
    for die in ("d6 showing 4: in a set", "d6 showing 4", "d10 showing 5: in a set"):
        expect(phone.get_by_role("radio", name=die, exact=True)).to_be_attached()

    tap(phone, "Apply it")
    link(phone, "Back to Play")
    phone.locator("#likely").get_by_role("link", name="Notice").click()  # one
    tap(phone, "Roll")  # two
    expect(phone.locator(".tray")).to_be_visible()


def test_notes_save_themselves_and_a_portrait_reaches_the_tv(room):
    room.open_table()
    tv, phone = room.tv(), room.phone("Player", "Keth")
    go(phone, "Sheet")
    phone.get_by_label("Your notes").fill("\nThe seal\n    was forged")
    expect(phone.locator("[data-notes]")).to_contain_text("Saved.")
    phone.reload()
    expect(phone.get_by_label("Your notes")).to_have_value("\nThe seal\n    was forged")

    phone.get_by_text("Portrait", exact=True).click()
    chooser = phone.get_by_label("A picture for the portrait")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(phone.get_by_role("alert")).to_contain_text("is not a JPEG")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": tv.screenshot()})
    expect(tv.locator(".avatar > img")).to_have_js_property("naturalWidth", 384)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_crowded_sheet_and_a_blank_one_each_print_on_one_page(room, paper):
    gm = room.gm
    room.open_table()
    go(gm, "People")
    link(gm, "Oona")
    gm.get_by_label("Your notes").fill("A long line of notes, and more to come.\n" * 200)
    expect(gm.locator("[data-notes]")).to_contain_text("Saved.")
    link(gm, "Edit")
    gm.get_by_label("Name", exact=True).fill("Oona of the Far Salt Pans " * 3)
    for box in gm.get_by_role("checkbox").all():
        box.check()
    for slots, most in (("Loves", 10), ("Hates", 10), ("Memories", 5)):
        gm.get_by_label(slots).fill(
            "\n".join(f"{n} {'somebody with a name ' * 3}" for n in range(most))
        )
    tap(gm, "Save")
    link(gm, "Print")
    for _ in range(2):
        expect(gm.locator(".leaf")).to_be_visible()
        assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format=paper))) == 1
        gm.goto(room.server.url("/rules/blank-sheet/", "table.test"))


def test_the_sheets_small_forms_and_a_few_days_rest(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Player", "Oona")
    go(phone, "Sheet")

    unfold(phone, "Add an item")
    phone.get_by_label("The item’s name").fill("Lens")
    phone.locator("#item-dice").select_option("+1d6")
    phone.locator("#item-scope").select_option("Observation")
    tap(phone, "Add the item")
    expect(phone.locator("#skill-observation > b")).to_have_text("3d6/2d10")

    unfold(phone, "Add a condition")
    phone.get_by_label("The condition’s name").fill("Feverish")
    phone.get_by_label("How long it lasts").select_option("A day")
    tap(phone, "Add the condition")
    expect(phone.locator(".condition")).to_contain_text("1 day")

    for _ in range(3):
        tap(phone, "Oona: 1 HP less")
    unfold(phone, "Painkiller × 3")
    phone.locator("#herb-painkiller").get_by_role("button", name="Use a dose").click()
    expect(phone.locator(".amount").first).to_have_text("9 / 11")

    unfold(phone, "1 open slot")
    phone.get_by_label("Hates: who or what").fill("captain varr")
    phone.locator("#slots-hate").get_by_role("button", name="Fill the slot").click()
    expect(phone.locator("#skill-hate")).to_contain_text("Captain Varr")

    go(gm, "Play")
    open_session_menu(gm)
    link(gm, "Rest and XP")
    tap(gm, "Award")
    gm.get_by_label("Whole days").fill("2")
    expect(gm.get_by_text("“Feverish” will end for Oona")).to_be_visible()
    tap(gm, "Let 2 days pass")
    expect(phone.locator(".condition")).to_have_count(0)
    tap(phone, "+1 HP")
    expect(phone.locator("#rest")).to_contain_text("1 point to place")

    link(phone, "2 XP")
    unfold(phone, "Hate: Captain Varr")
    tap(phone, "Forgive")
    expect(phone.locator("#ledger")).to_contain_text("A Hate slot forgiven")


def test_gifts_are_offered_at_their_moment(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Player", "Keth")
    go(gm, "People")
    link(gm, "Keth")
    link(gm, "Edit")
    for gift in ("Histrionics", "Red Mist", "Deliberate Madness"):
        gm.get_by_label(gift).check()
    gm.get_by_label("Hates").fill("Captain Varr")
    tap(gm, "Save")

    choose(phone, "Persuade")
    phone.get_by_label("With").select_option(label="Raider 1")
    key_in(phone, [1, 1], [2])
    phone.get_by_text("Correct the faces").click()
    phone.get_by_label("The faces").fill("1 2 / 9")
    tap(phone, "Use these dice")
    phone.get_by_label("Use of 2/9").select_option("histrionics")
    expect(phone.locator("#reading")).to_contain_text("a blow of 2 to Eq, with Histrionics")
    tap(phone, "Apply it")
    expect(gm.locator("#notices")).to_contain_text("That is 4 → 1 Eq")

    go(phone, "Sheet")
    phone.locator("#open-observation summary").click()
    phone.get_by_label("Memories: who or what").fill("That sneer")
    button(phone, "Deliberate Madness").click()
    expect(phone.locator("header .mood")).to_have_text("Enraged")

    go(gm, "Play")
    tap(gm, "Start Battle")
    go(phone, "Play")
    phone.get_by_text("Love or Hate?").click()
    button(phone, "Hate 3 stands in").click()
    button(phone, "Red Mist").click()
    phone.get_by_label("Whom you come to hate").select_option(label="Come to hate Marsh hound")
    key_in(phone, [1, 1, 1, 1], [2, 2, 2])
    go(phone, "Sheet")
    expect(phone.locator("#skill-hate")).to_contain_text("Captain Varr, Marsh hound")
    expect(phone.locator(".condition")).to_contain_text("+1d6 on the very next roll")
