"""The GM never leaves Play, and a called roll takes a player two taps."""

from playwright.sync_api import expect

from tests.browser.room import button, go, tap


def test_the_gm_reads_and_calls_from_the_drawer_and_the_player_taps_twice(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", plays="Isolt")
    go(phone, "World")
    gm.set_viewport_size({"width": 1366, "height": 768})
    go(gm, "Play")
    drawer = gm.locator("#drawer")

    link = gm.locator(".script").get_by_role("link", name="The salt ford")
    link.click()
    expect(drawer).to_be_focused()
    main_button = button(gm, "Start Battle").bounding_box()
    assert main_button["x"] + main_button["width"] <= drawer.bounding_box()["x"]
    drawer.get_by_role("link", name="The Salt Road").click()
    expect(drawer).to_have_accessible_name("The Salt Road")
    tap(drawer, "Back")
    expect(drawer).to_have_accessible_name("The salt ford")
    gm.keyboard.press("Escape")
    expect(link).to_be_focused()

    gm.get_by_role("link", name="Call for a roll").click()
    drawer.get_by_label("The reason").fill("Something glints.")
    drawer.get_by_label("d6s: one more").click()
    expect(drawer.get_by_role("img", name="3d6 and 1d10").first).to_be_visible()
    tap(drawer, "Call for it: Notice")
    expect(drawer).to_have_count(0)

    expect(phone.locator(".called")).to_contain_text("Something glints.")
    tap(phone, "Roll")
    phone.locator("#use").click()
    expect(gm.get_by_text("Waiting for Isolt")).to_have_count(0)
    expect(gm.get_by_text("Waiting for Bram")).to_be_visible()
