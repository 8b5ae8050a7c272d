from playwright.sync_api import expect

from tests.browser.room import PHONE, go, tap


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_a_garbled_file_is_put_right_and_too_much_is_never_sent(room):
    room.open_table("Ford")
    gm = room.gm
    go(gm, "People")
    gm.get_by_role("link", name="Import or export").click()
    chooser = gm.get_by_label("A spreadsheet file")
    chooser.set_input_files(file("big.csv", bytes(2 * 2**20 + 1)))
    expect(gm.locator("#toasts")).to_contain_text("big.csv is over the limit of 2 MB.")
    expect(chooser).to_have_value("")

    text = "Name;Deed;Thought;Feeling\r\nИван;3;2;1\r\n"
    chooser.set_input_files(file("gmcs.csv", text.encode("cp1251")))
    tap(gm, "Preview")
    gm.get_by_text("Choose another encoding").click()
    gm.get_by_role("listitem").filter(has_text="Иван Russian, Ukr").get_by_role("button").click()
    expect(gm.locator("#preview")).to_contain_text("Иван")
    tap(gm, "Add 1 new")
    expect(gm.get_by_role("link", name="Иван")).to_be_visible()


def test_on_a_phone_a_refusal_is_in_view_and_no_figure_is_cut(room):
    gm = room.gm
    gm.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    assert gm.locator(".brand").evaluate("name => name.scrollWidth <= name.clientWidth")
    room.open_table()
    phone = room.phone("Ana", "Oona")
    go(phone, "Sheet")
    assert phone.locator("#skill-battle > b").bounding_box()["height"] < 20  # one line

    go(phone, "World")
    phone.get_by_role("link", name="New page").click()
    phone.get_by_label("Title").fill("Long")
    phone.get_by_label("Text").fill("> " * 21 + "A line\n" * 60)
    tap(phone, "Save")
    expect(phone.get_by_text("That nests too deep")).to_be_in_viewport(ratio=1)
