from playwright.sync_api import expect

from tests.browser.room import go, overhear, scrolls_sideways, tap


def test_a_relation_is_added_in_secret_and_reaches_a_phone_when_revealed(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Oona")
    for page in (gm, phone):
        go(page, "People")
        page.get_by_role("link", name="Loves and hates").click()
        expect(page.locator("#live[data-connected] #web")).to_be_visible()
    heard = overhear(phone)

    gm.locator("#web-drawing").get_by_role("link", name="Keth", exact=True).click()
    gm.get_by_role("link", name="Add a relation of Keth").click()
    gm.get_by_label("How they are related").fill("pickpockets")
    gm.get_by_label("To whom or what: find by name").fill("bra")
    expect(gm.locator("#target-ends")).not_to_contain_text("Oona")
    gm.locator("#target-ends").get_by_role("radio", name="Bram").first.check()
    tap(gm, "Save")
    expect(gm.locator(".tag.unknown", has_text="pickpockets")).to_be_visible()
    assert "pickpockets" not in heard()

    gm.get_by_label("Change: Keth, pickpockets Bram").click()
    gm.locator("#bond-relations").get_by_role("button", name="Reveal").click()
    expect(phone.locator(".tag", has_text="pickpockets")).to_be_attached()
    phone.locator("#web-drawing").get_by_role("link", name="Bram", exact=True).click()
    expect(phone.locator("#chosen h2")).to_have_text("Bram")
    expect(phone.locator("#chosen h2")).to_be_in_viewport()
    assert not scrolls_sideways(phone)
