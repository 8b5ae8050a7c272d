"""A game session from an empty campaign to its recap."""

import io
import itertools

from PIL import Image
from playwright.sync_api import expect

from tests.browser.room import (
    button,
    close_drawer,
    expect_hp,
    go,
    held_back,
    member,
    open_drawer,
    open_session_menu,
    overhear,
    select,
    tap,
)
from tests.browser.test_table import make_pc

SECRET = "xyzzy"
TITLES = ["The gate", "The docks", "The roofs", "The court", "The cellar"]
GO_ON = "Go on to another scene, or split the party"


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def order(gm):
    return gm.locator("#plan thead a[data-select]")


def plan(gm):
    go(gm, "People")
    link(gm, "Ready-made GMCs")
    for name in ("Gate guard", "Cutpurse"):
        gm.get_by_label(name).check()
    tap(gm, "Add to the roster")
    go(gm, "Scenes")
    for number, title in enumerate(TITLES, 1):
        gm.get_by_label("A new scene’s title").fill(title)
        tap(gm, "Add scene")
        expect(order(gm)).to_have_count(number)
        expect(gm.get_by_label("A new scene’s title")).to_be_empty()
        tap(gm, f"Cast Gate guard in {title}")
    tap(gm, "Cast Cutpurse in The roofs")
    tap(gm, "Deal profiles")
    expect(gm.get_by_text("Not dealt yet")).to_have_count(0)

    order(gm).nth(4).drag_to(order(gm).nth(3), target_position={"x": 5, "y": 10})
    expect(order(gm).nth(3)).to_contain_text("The cellar")
    order(gm).nth(0).press("Shift+ArrowRight")
    expect(order(gm).nth(1)).to_contain_text("The gate")
    gm.keyboard.press("Shift+ArrowLeft")
    expect(order(gm).nth(0)).to_contain_text("The gate")

    order(gm).nth(2).click()
    expect(gm.get_by_label("Title", exact=True)).to_have_value("The roofs")
    link(gm, "Write notes")
    gm.get_by_label("Read aloud").fill("Slates shift under your boots.")
    gm.get_by_label("GM’s notes").press_sequentially(f"{SECRET}: [[cutp")
    expect(gm.get_by_role("listbox").get_by_role("option")).to_have_text(["Cutpurse character"])
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("GM’s notes")).to_have_value(f"{SECRET}: [[Cutpurse]]")
    gm.reload()
    expect(gm.get_by_label("GM’s notes")).to_have_value(f"{SECRET}: [[Cutpurse]]")
    tap(gm, "Save")
    file = io.BytesIO()
    Image.new("RGB", (640, 360), "teal").save(file, "PNG")
    picture = {"name": "roofs.png", "mimeType": "image/png", "buffer": file.getvalue()}
    gm.get_by_label("Add pictures").set_input_files(picture)
    use = button(gm, "Use as the scene’s picture: number 1")
    use.click()
    expect(use).to_have_text("The scene’s picture ✓")


def test_five_scenes_out_of_order_with_an_improvised_one_and_a_split_party(room):
    gm = room.gm
    room.open_table("Rooftops")
    tv, ash, bree = room.tv(), room.phone("First"), room.phone("Second")
    for phone, name in ((ash, "Ash"), (bree, "Bree")):
        make_pc(phone, name, "Warrior")
        go(phone, "Play")
    heard = overhear(tv, ash, bree)
    plan(gm)

    # Bree's player is late, and the third scene is played first.
    go(gm, "Play")
    button(open_session_menu(gm), "Bree").click()
    expect(button(gm, "Bree Second · absent")).to_be_visible()
    tap(gm, "Start The roofs")
    expect(gm.locator(".aloud")).to_contain_text("Slates shift")
    expect(tv.locator(".vista-face")).to_have_count(3)
    for picture in (tv.locator(".vista-picture"), ash.locator(".here-picture")):
        expect(picture).to_have_js_property("naturalWidth", 640)
    button(gm.locator("#prepared"), "Show").click()
    for picture in (tv.locator(".tv-picture"), ash.locator(".shown-popup img")):
        expect(picture).to_have_js_property("naturalWidth", 640)
    button(gm, "from the TV").first.click()
    tap(gm, "Pull Deed for Cutpurse")
    expect(gm.locator(".toast")).to_contain_text("Cutpurse pulls")
    select(gm, "Ash")
    tap(gm, "Ash: 3 damage")
    tap(gm, "Make Ash Sullen")
    expect_hp(tv, "Ash", 12)
    expect(member(tv, "Ash")).to_contain_text("Sullen")
    close_drawer(gm)
    button(open_session_menu(gm), "has arrived?").click()
    expect(bree.get_by_text("How is Bree feeling?")).to_be_visible()

    # She goes down to the cellar with the guard, and the GM cuts back and forth.
    open_drawer(gm, GO_ON)
    tap(gm, "Start The cellar")
    for name in ("Bree", "Gate guard"):
        gm.get_by_role("dialog").get_by_label(name).check()
    tap(gm.get_by_role("dialog"), "Split the party")
    for page, title in ((tv, "The cellar"), (bree, "The cellar"), (ash, "The roofs")):
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    tap(gm, "The roofs")
    expect(tv.get_by_role("heading", name="The roofs")).to_be_visible()
    tap(gm, "End scene")
    expect(gm.get_by_role("heading", name="The cellar", level=1)).to_be_visible()
    tap(gm, "End scene")
    tap(gm, "Improvise a scene")
    expect(bree.get_by_role("heading", name="Improvised scene 1")).to_be_visible()
    for title in ("The gate", "The court", "The docks"):
        open_drawer(gm, GO_ON)
        tap(gm, f"Start {title}")
        tap(gm, "End that, and go on")
        expect(gm.get_by_role("heading", name=title, level=1)).to_be_visible()
        expect(gm.locator("#drawer")).to_have_count(0)
    tap(gm, "End scene")

    link(open_session_menu(gm), "End the game session")
    tap(gm, "End it, and edit the recap")
    text = gm.get_by_label("Text")
    headings = [line[3:] for line in text.input_value().splitlines() if line.startswith("## ")]
    assert headings == [
        "The roofs",
        "The cellar",
        "Improvised scene 1",
        "The gate",
        "The court",
        "The docks",
    ]
    text.fill(f"{text.input_value()}\n\nWell played. %%{SECRET}%%")
    tap(gm, "Save")
    tap(gm, "Everyone")
    expect(gm.locator("#audience")).to_have_text("Players can read this, except 1 secret")
    assert SECRET not in heard()

    bree.keyboard.press("/")
    bree.keyboard.type("well-played")
    link(bree, "Recap of game session 1")
    expect(bree.locator(".prose")).to_contain_text("Ash and Bree earned 1 XP each. Well played.")
    link(gm, "View as Second")
    expect(gm.locator("#live[data-connected] .prose")).to_have_text(
        bree.locator(".prose").inner_text(), use_inner_text=True
    )
    assert SECRET not in bree.content() + gm.content()
    go(gm, "Sheet")
    expect(gm.locator("#sheet")).to_contain_text("1 XP")

    link(gm, "Back to the GM’s view")
    go(gm, "Scenes")
    guards = gm.get_by_role("row", name="Gate guard").locator(".profile").all_inner_texts()
    assert len(guards) == 5
    assert all(a != b for a, b in itertools.pairwise(guards))


def save_signed_out_and_sign_in(gm):
    check = "**" + gm.locator("[data-check-at]").get_attribute("data-check-at")
    gm.route(check, lambda route: route.abort())  # or the page might find out before she saves
    gm.context.clear_cookies(name="countup_session")
    tap(gm, "Save")
    gm.unroute(check)
    link(gm, "Sign in")
    gm.get_by_label("Username").fill("host")
    gm.get_by_label("Password").fill("salt-road-9")
    tap(gm, "Sign in")


def test_a_draft_outlives_an_expired_sign_in_and_goes_once_it_is_saved(room):
    gm = room.gm
    room.open_table("Drafts")
    go(gm, "World")
    link(gm, "New page")
    gm.get_by_label("Title").fill("The guild")
    gm.get_by_label("Text").fill("An hour of typing")
    save_signed_out_and_sign_in(gm)
    expect(gm.get_by_label("Text")).to_have_value("An hour of typing")
    tap(gm, "Save")
    expect(gm.locator(".prose")).to_have_text("An hour of typing")
    go(gm, "World")
    link(gm, "New page")
    expect(gm.get_by_label("Text")).to_be_empty()


def test_what_is_typed_before_the_scripts_come_is_a_draft_too(room):
    gm = room.gm
    room.open_table("Drafts")
    go(gm, "World")
    with held_back(gm, "**/draft_form*.js") as let_go:
        gm.goto(f"{gm.url}new/", wait_until="commit")
    gm.get_by_label("Title").fill("The guild")
    gm.get_by_label("Text").fill("Typed at once")
    let_go()
    gm.wait_for_load_state()
    save_signed_out_and_sign_in(gm)
    expect(gm.get_by_label("Text")).to_have_value("Typed at once")
