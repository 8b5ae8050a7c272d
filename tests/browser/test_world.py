from playwright.sync_api import expect

from tests.browser.room import button, go, overhear, tap
from tests.vaults import vault


def row(page, title):
    return page.locator(".tree-row").filter(has=page.get_by_text(title, exact=True))


def add(gm, heading, title):
    gm.get_by_role("link", name=f"Add to {heading}").click()
    gm.get_by_label("Title").fill(title)
    tap(gm, "Save")
    expect(gm.locator("#live[data-connected] h1")).to_have_text(title)


def test_the_gm_arranges_and_shares_a_branch_while_a_player_watches(room):
    room.open_table("The fens")
    ana = room.phone("Ana")
    go(ana, "World")
    heard = overhear(ana)
    gm = room.gm
    go(gm, "World")
    for title in ("Lair", "Town", "Coast"):
        add(gm, "Places", title)

    row(gm, "Lair").drag_to(row(gm, "Coast"))
    expect(row(gm, "Lair")).to_have_attribute("aria-level", "2")
    tap(gm, "Take back")
    expect(row(gm, "Lair")).to_have_attribute("aria-level", "1")
    expect(button(gm, "Take back")).to_be_hidden()

    town = row(gm, "Town").locator(".tree-link")
    town.press("Shift+ArrowRight")
    expect(gm.locator("#last-change")).to_contain_text("“Town” is now inside “Lair”.")
    expect(town).to_be_focused()
    town.press("m")
    button(gm, "Coast").click()
    expect(gm.get_by_role("navigation", name="Breadcrumbs")).to_have_text("World Coast Town")

    gm.get_by_label("Find in the world").fill("coa")
    expect(row(gm, "Lair")).to_be_hidden()
    gm.keyboard.press("Enter")
    gm.get_by_role("link", name="Share the whole branch").click()
    tap(gm, "Show 2 pages to everyone")
    expect(ana.locator("#top-places")).to_contain_text("Town")
    assert "Lair" not in heard()
    assert "What is hidden here" not in heard()

    ana.get_by_role("link", name="Browse").click()
    ana.get_by_role("link", name="What is inside Coast").click()
    row(ana, "Town").click()
    expect(ana.get_by_role("heading", name="Town", level=1)).to_be_visible()
    expect(ana.locator("#tree")).to_be_hidden()


def test_a_shortcut_shows_its_title_before_its_home_and_takes_a_dropped_page(room, tmp_path):
    room.open_table("The fens")
    gm = room.gm
    go(gm, "World")
    gm.get_by_role("link", name="Import").first.click()
    files = {"The second campaign/Eelwater Keep.md": "---\ntype: place\n---", "Well.md": "Deep."}
    gm.set_input_files("#vault-folder", vault.written(tmp_path, files))
    expect(gm.locator("#vault-counts")).to_contain_text("3 new notes")
    tap(gm, "Import")
    gm.get_by_role("link", name="Open the World").click()
    expect(gm.locator("#live[data-connected]")).to_be_visible()

    shortcut = row(gm, "Eelwater Keep")
    expect(shortcut).to_contain_text("in The second campaign")
    assert shortcut.get_by_text("Eelwater Keep").evaluate("it => it.scrollWidth <= it.clientWidth")
    row(gm, "Well").drag_to(shortcut)
    expect(gm.locator("#last-change")).to_contain_text("“Well” is now inside “Eelwater Keep”.")
