"""Slow double taps, keys, drafts and sign-ins, in a real browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.double_taps import tap_twice, twice
from tests.browser.room import PHONE, button, go, held_back, open_session_menu, tap, unfold


def link(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_in(page):
    link(page, "Sign in")
    page.get_by_label("Username").fill("host")
    page.get_by_label("Password").fill("salt-road-9")
    tap(page, "Sign in")


def test_a_slow_double_tap_acts_once_on_a_button_or_a_form(room):
    gm = room.gm
    tap_twice(button(gm, "Add the Step sample"), 200)
    link(gm, "The Bell of Harrow Tor")
    gm.get_by_label("Campaign name").fill("Mine")
    tap_twice(button(gm, "Create campaign"), 350)
    link(gm, "Mine")
    campaigns = ["Mine", "The Bell of Harrow Tor", "The Salt Road"]
    expect(gm.locator(".campaigns h2")).to_have_text(campaigns)

    link(gm, "The Salt Road")
    go(gm, "Table")
    phone = room.device(PHONE, urlsplit(gm.locator("#invitation").inner_text()).path)
    phone.get_by_label("Your name").fill("Ana")
    tap_twice(button(phone, "Take a seat"), 200)
    expect(phone.locator("#live[data-connected]")).to_be_visible()  # its scripts have run
    tap(phone, "Play Oona")

    go(gm, "Play")
    open_session_menu(gm)
    link(gm, "Rest and XP")
    gm.get_by_label("XP each").fill("20")
    tap_twice(button(gm, "Award"), 350)
    expect(gm.locator("#drawer [id$=award-form] li", has_text="Oona")).to_contain_text("21 XP")
    tap_twice(button(gm, "Sleep a night"), 300)

    go(phone, "Sheet")
    tap_twice(button(phone, "Oona: 1 HP less"), 200)  # which is meant to be repeated
    expect(phone.locator(".amount b").first).to_have_text("9")  # leaving drops a tap that is queued
    go(phone, "Journal")
    expect(phone.locator("#log li", has_text="HP").filter(has_text="Oona")).to_have_count(2)
    expect(phone.locator("#log li", has_text="A night passes")).to_have_count(1)
    go(phone, "Sheet")
    link(phone, "Spend XP")
    tap_twice(phone.locator(".shelf button:enabled").first, 350)
    go(phone, "Journal")
    expect(phone.locator("#log li", has_text="XP")).to_have_count(3)


def test_trying_again_after_a_lost_answer_acts_once(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    open_session_menu(gm)
    link(gm, "Rest and XP")
    gm.evaluate(
        """() => { const usual = fetch;
        const lose = () => { fetch = usual; throw new TypeError(); };
        fetch = (...all) => usual(...all).then(lose); }"""
    )
    tap(gm, "Award")
    expect(gm.locator("#toasts")).to_contain_text("did not answer")
    tap(gm, "Award")
    expect(gm.locator("#toasts")).to_contain_text("1 XP awarded")
    expect(gm.locator("#drawer [id$=award-form] li", has_text="Oona")).to_contain_text("2 XP")


def test_a_key_presses_nothing_in_a_closed_fold_and_says_so(room):
    gm = room.gm
    room.open_table(sample="Add the Step sample")
    for name in ("Hadda", "Gorm"):
        room.phone(f"The player of {name}", name)
    go(gm, "Play")
    tap(gm, "Start combat")
    expect(gm.locator("#order")).to_be_visible()
    folded = gm.locator("[id^=act-for] [aria-keyshortcuts~=n]")
    for _ in range(60):
        expect(gm.locator(".dock [aria-disabled]")).to_have_count(0)
        undo = gm.locator("#undo").get_attribute("hx-post")
        if folded.count() and not gm.locator("[aria-keyshortcuts~=n]:visible").count():
            break
        gm.keyboard.press("n" if gm.locator("[aria-keyshortcuts~=n]:visible").count() else "d")
        expect(gm.locator("#undo")).not_to_have_attribute("hx-post", undo)
    gm.keyboard.press("n")
    expect(gm.locator("#toasts")).to_have_text("N has nothing to do just now.")
    expect(gm.locator("#undo")).to_have_attribute("hx-post", undo)
    unfold(gm, "Waiting for")
    gm.keyboard.press("n")
    expect(gm.locator("#undo")).not_to_have_attribute("hx-post", undo)


def test_drafts_outlive_a_conflict_and_a_discard_in_another_tab(room):
    gm = room.gm
    room.open_table("Drafts")
    go(gm, "World")
    link(gm, "New page")
    gm.get_by_label("Title").fill("The guild")
    tap(gm, "Save")
    link(gm, "Edit")
    gm.get_by_label("Text").fill("Mine")
    second = gm.context.new_page()
    second.goto(gm.url)
    expect(second.get_by_label("Text")).to_have_value("Mine")
    tap(second, "Discard the draft")
    expect(second.get_by_label("Text")).to_be_empty()
    gm.reload()
    expect(gm.get_by_label("Text")).to_have_value("Mine")

    second.get_by_label("Text").fill("Theirs")
    tap(second, "Save")
    expect(second.locator(".prose")).to_have_text("Theirs")
    for leave_and_return in (gm.go_back, lambda: (link(gm, "Back"), link(gm, "Edit"))):
        tap(gm, "Save")
        expect(gm.locator(".newer textarea")).to_have_value("Theirs")
        leave_and_return()
        expect(gm.locator(".newer")).to_have_count(0)
        expect(gm.get_by_label("Text")).to_have_value("Mine")
    tap(gm, "Save")
    expect(gm.locator(".newer textarea")).to_have_value("Theirs")
    tap(gm, "Save")
    expect(gm.locator(".prose")).to_have_text("Mine")

    link(gm, "History")
    link(gm, "Version 2")
    expect(gm.locator(".changes del")).to_have_text("Theirs")
    tap(gm, "Restore this version")
    expect(gm.locator("#note .prose")).to_have_text("Theirs")


def test_an_open_page_empties_on_signing_out_and_its_unsaved_notes_come_back(room):
    gm = room.gm
    room.open_table()
    go(gm, "People")
    link(gm, "Oona")
    sheet = gm.url
    cookies = gm.context.cookies()
    elsewhere = room.device(PHONE, "/")
    elsewhere.context.add_cookies(cookies)
    elsewhere.goto(room.server.url("/account/", "table.test"))
    # She types first, as the stream may empty the page at any moment after the sign-out.
    with held_back(gm, "**" + gm.locator("[data-notes]").get_attribute("hx-post")) as let_go:
        gm.get_by_label("Your notes").fill("He limps")
    tap(elsewhere, "Sign out")
    let_go()
    expect(gm.get_by_role("heading", name="You are signed out")).to_be_visible()
    sign_in(gm)
    expect(gm).to_have_url(sheet)
    expect(gm.locator("[data-notes] [role=status]")).to_have_text("Saved.")
    gm.reload()
    expect(gm.get_by_label("Your notes")).to_have_value("He limps")


def test_a_tick_box_and_a_key_act_once_too(room):
    gm = room.gm
    room.open_table("Twice")
    room.phone("Ana")
    go(gm, "World")
    link(gm, "New page")
    gm.get_by_label("Title").fill("The guild")
    tap(gm, "Save")
    tap_twice(gm.locator("#share-with label"), 280)
    expect(gm.locator("#audience")).to_have_text("Ana can read this")

    link(gm, "Edit")
    second = gm.context.new_page()
    second.goto(gm.url)
    second.get_by_label("Text").fill("Theirs")
    tap(second, "Save")
    gm.get_by_label("Text").fill("Mine")
    expect(second.locator(".prose")).to_have_text("Theirs")
    twice(gm, lambda: gm.keyboard.press("Control+s"), 300)
    expect(gm.locator(".newer textarea")).to_have_value("Theirs")

    gm.context.clear_cookies(name="countup_session")
    expect(gm.get_by_role("heading", name="You are signed out")).to_be_visible()
    sign_in(gm)
    expect(gm.get_by_label("Text")).to_have_value("Mine")
