"""A GM makes a Gift, a profile and a regenerating beast, and the table plays all three."""

from playwright.sync_api import expect

from tests.browser.room import (
    button,
    close_drawer,
    go,
    hp,
    key_in,
    next_beat,
    open_drawer,
    overhear,
    tap,
)


def link(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def make_gift_and_profile(gm):
    link(gm, "House rules")
    link(gm, "Add a Gift")
    gm.get_by_label("Name", exact=True).fill("Wyrd Blade")
    gm.get_by_label("Text", exact=True).fill("Your steel remembers every grudge.")
    gm.get_by_label("Skill", exact=True).select_option("battle")
    gm.locator("#id_dice").select_option(label="+1d10")
    gm.locator("#id_eq").fill("2")
    tap(gm, "Save")
    link(gm, "Add a profile")
    gm.get_by_label("Name", exact=True).fill("The Slow Fuse")
    gm.get_by_label("Its 15 entries").fill("2/9 " + "F " * 13 + "6/7")
    expect(gm.locator("#compared")).to_contain_text("Failures")
    tap(gm, "Save")
    expect(gm.get_by_text("The Slow Fuse").first).to_be_visible()


def make_beast(gm):
    go(gm, "People")
    link(gm, "New GMC")
    gm.get_by_label("Name", exact=True).fill("Bog troll")
    gm.locator("#id_hp").fill("12")
    gm.locator("button.primary").click()
    go(gm, "People")
    link(gm, "Bog troll")
    link(gm, "Add an ability")
    gm.get_by_label("Name", exact=True).fill("Regenerates")
    gm.get_by_label("When").select_option("round_start")
    tap(gm, "Add an effect")
    gm.locator("[name=effect1-amount]").fill("2")
    tap(gm, "Save")
    expect(gm.get_by_text("+2 HP").first).to_be_visible()


def make_pc(phone):
    link(phone, "Make a character")
    phone.get_by_label("Unusual").check()
    phone.get_by_label("Dreamer").check()
    tap(phone, "Continue")
    phone.get_by_label("Name", exact=True).fill("Harwen")
    if phone.locator("#part-gift").get_attribute("open") is None:
        phone.locator("#part-gift summary").click()
    phone.get_by_label("Wyrd Blade").check()
    phone.get_by_label("Weapon", exact=True).select_option("plain")
    tap(phone, "Create character")
    expect(phone.get_by_role("heading", name="Harwen")).to_be_visible()


def start_battle(gm):
    go(gm, "Scenes")
    gm.get_by_label("A new scene’s title").fill("The fen")
    tap(gm, "Add scene")
    tap(gm, "Cast Bog troll in The fen")
    gm.get_by_role("row", name="Bog troll").locator("td a").first.click()
    button(gm, "The Slow Fuse").click()
    expect(gm.get_by_role("row", name="Bog troll")).to_contain_text("Slow Fuse")
    go(gm, "Play")
    tap(gm, "Start The fen")
    tap(gm, "Start Battle")


def test_a_house_gift_a_house_profile_and_a_regenerating_beast_are_played(room):
    gm = room.gm
    room.open_table("The fens")
    tv, phone = room.tv(), room.phone("First")
    make_gift_and_profile(gm)
    make_beast(gm)
    make_pc(phone)
    start_battle(gm)

    phone.get_by_role("link", name="The table is waiting").click()
    expect(phone.locator(".pool")).to_have_text("1d6 / 2d10")
    heard = overhear(phone, tv)
    expect(button(phone, "Wyrd Blade")).to_contain_text("remembers every grudge")
    button(phone, "Wyrd Blade").click()
    expect(phone.locator(".pool")).to_have_text("1d6 / 3d10")
    key_in(phone, [5], [1, 2, 6])
    tap(phone, "Ready")
    expect(open_drawer(gm, "Log")).to_contain_text("−2 Eq")
    close_drawer(gm)

    next_beat(gm, "5/6")
    expect(hp(gm, "Bog troll")).to_have_text("7")
    next_beat(gm, "2/9")
    expect(hp(tv, "Harwen")).to_have_text("9")

    tap(gm, "Next round")
    tap(gm, "Apply Regenerates: +2 HP")
    expect(hp(gm, "Bog troll")).to_have_text("9")
    expect(phone.get_by_text("Round 2").first).to_be_visible()
    assert "Slow Fuse" not in heard()
    assert "Regenerates" not in heard()
