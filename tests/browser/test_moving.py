"""A campaign and a character leave as files and come back, and a phone drops off the Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, go, open_session_menu, tap


def download(page, link, folder):
    with page.expect_download() as coming:
        page.get_by_role("link", name=link).click()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


@pytest.mark.database
def test_a_campaign_is_exported_and_imported_and_a_pc_follows_it(room, tmp_path):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Keth")
    go(phone, "Sheet")
    keth, archive = (
        download(phone, "Download", tmp_path),
        download(gm, "Export the campaign", tmp_path),
    )
    assert (keth.name, archive.name[:13]) == ("Keth.countup.json", "The Salt Road")

    gm.get_by_role("link", name="All campaigns").last.click()
    gm.get_by_role("link", name="Import a campaign").click()
    gm.get_by_label("Its archive").set_input_files(keth)
    tap(gm, "Import")
    expect(gm.get_by_role("alert")).to_contain_text("goes to Bring a PC")
    gm.get_by_label("Its archive").set_input_files(archive)
    tap(gm, "Import")
    tap(gm, "Take this seat")
    expect(gm.get_by_text("unclaimed")).to_be_visible()

    phone.goto(gm.locator("#invitation").inner_text())
    phone.get_by_label("Your name").fill("Cy")
    tap(phone, "Take a seat")
    phone.get_by_role("link", name="Bring a character from another campaign").click()
    phone.get_by_label("A character’s file").set_input_files(keth)
    gm.get_by_role("link", name="Cy asks to bring Keth").click()
    tap(gm, "Approve")
    expect(gm.get_by_role("alert")).to_contain_text("The name Keth is taken")
    gm.get_by_label("Their name here").fill("Keth the younger")
    tap(gm, "Approve")
    expect(button(gm, "Approve")).to_have_count(0)
    go(phone, "Sheet")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Keth the younger")


def test_a_phone_that_was_offline_says_what_failed_and_catches_up(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Keth")
    go(phone, "Sheet")
    go(gm, "Play")
    phone.context.set_offline(True)
    expect(phone.locator("#out-of-touch")).to_be_visible()
    tap(phone, "Keth: 1 HP less")
    expect(phone.locator(".toast.error")).to_contain_text("may not have gone through")
    open_session_menu(gm).get_by_role("link", name="Rest and XP").click()
    tap(gm, "Award")
    phone.context.set_offline(False)
    expect(phone.get_by_role("link", name="2 XP")).to_be_visible()
    expect(phone.locator("#out-of-touch")).to_be_hidden()
