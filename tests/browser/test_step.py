"""The Step rules in real browsers: an ambush to its end, and a character from nothing."""

import re
from functools import partial

from playwright.sync_api import expect

from tests.browser.room import (
    button,
    close_drawer,
    go,
    member,
    open_drawer,
    open_session_menu,
    overhear,
    scrolls_sideways,
    select,
    tap,
    unfold,
)


def link(page, name):
    page.get_by_role("link", name=name).first.click()
    assert not scrolls_sideways(page)


def taps_for(phone, act):
    before = phone.evaluate("taps")
    act()
    return phone.evaluate("taps") - before


def test_an_ambush_is_fought_to_its_end_on_a_gm_page_two_phones_and_a_tv(room):
    gm = room.gm
    room.open_table(sample="Add the Step sample")
    tv, phones = (
        room.tv((1280, 720)),
        {"Hadda": room.phone("Ana", "Hadda"), "Gorm": room.phone("Ben", "Gorm")},
    )
    go(gm, "Play")
    for name in ("Wren", "Tobit", "Ysolde", "Perrin", "Robber 2", "Robber 3"):
        select(gm, name)
        tap(gm, "Remove from scene")
        expect(member(gm, name)).to_have_count(0)
        expect(gm.locator("#drawer")).to_have_count(0)
    heard = overhear(tv, *phones.values())
    unfold(gm, "Start another way")
    unfold(gm, "Start with an ambush")
    gm.get_by_label("The others").select_option(label="No test: ambushers get +10")
    gm.get_by_label("When a GMC is attacked").select_option("never")
    tap(gm, "Start with these settings")
    expect(tv.locator("#order > li")).to_have_count(4)
    expect(open_drawer(gm, "Log")).to_contain_text("with +10 for the ambush")
    close_drawer(gm)

    attacks, defences, secrets = [], [], []

    def declare(page):
        if not secrets:
            page.get_by_label("In secret").check()
            page.locator(".kinds > label", has_text="Other").click()
            page.get_by_label("Something else to declare").fill("xyzzy")
            secrets.append(page)
            tap(page, "Declare")
        else:
            button(page, "Attack").first.click()

    def attack(phone, who):
        before = phone.locator(".turn h2").inner_text()
        button(phone, "Attack").first.click()
        expect(phone.locator(".turn h2")).not_to_have_text(before)
        tap(phone, "End turn")
        expect(gm.locator("#undo")).to_contain_text(f"{who} ends their turn")

    for _ in range(60):
        if gm.locator("#decided").count():
            break
        said, undo = (
            gm.locator("#headline").text_content(),
            gm.locator("#undo").get_attribute("hx-post"),
        )
        expect(tv.locator("#headline")).to_have_text(said)
        assert tv.evaluate("live.scrollHeight <= live.clientHeight")
        who = re.search(r"(?:.* attacks )?(.*?)(?: declares| acts|\. Dodge|$)", said)[1]
        phone = phones.get(who)
        if said.endswith("declares") and tv.locator("header h2").text_content() != "Round 1":
            tap(gm, "Skip declaring")
        elif said.endswith("declares"):
            declare(phone) if phone else tap(gm, "Declare for the GMCs")
        elif said.endswith("acts"):
            expect(member(tv, who)).to_have_attribute("aria-current", "step")
            expect((phone or gm).get_by_role("heading", name=f"{who}:")).to_be_visible()
            if phone in secrets and tv.locator("header h2").text_content() == "Round 1":
                # The turn opens on what was declared.
                phone.locator(".kinds > label", has_text="Attack").click()
            if button(phone or gm, "Attack").first.get_attribute("disabled") is not None:
                tap(phone or gm, "End turn")
            elif phone:
                attacks.append(taps_for(phone, partial(attack, phone, who)))
            else:
                button(gm, "Attack").first.click()
        else:
            expect(phone.get_by_role("heading", name=f"attacks {who}")).to_be_visible()
            defence = phone.locator(".defences button:enabled").last
            defences.append(taps_for(phone, defence.click))
        expect(gm.locator("#undo")).not_to_have_attribute("hx-post", undo)

    assert (max(attacks), max(defences)) == (2, 1)
    tap(gm, "End it")
    for page in (tv, *phones.values()):
        expect(page.locator("#order")).to_have_count(0)
        assert not scrolls_sideways(page)
    assert "in secret" in heard().lower()
    assert "xyzzy" not in tv.evaluate("heard").lower()


def test_a_pc_is_made_tested_and_hurt_with_real_dice_under_a_house_table(room):
    gm = room.gm
    gm.get_by_label("The Step rules").check()
    room.open_table("Our own")
    phone = room.phone("Ana")
    link(phone, "Make a character")
    link(phone, "Thief")
    phone.get_by_label("Name").fill("Nix")
    phone.get_by_role("radiogroup", name="Will").get_by_label("2").check()
    phone.reload()
    expect(phone.locator("#totals")).to_contain_text("1 Attribute point left")
    phone.get_by_role("radiogroup", name="Physique").get_by_label("3").check()
    expect(phone.locator("#totals")).to_contain_text("Ready to play")
    tap(phone, "Create character")

    link(gm, "Rules")
    link(gm, "Change Armor")
    gm.get_by_label("Toughness").first.fill("2")
    tap(gm, "Save")
    expect(phone.locator("#gear")).to_contain_text("Leather Toughness +2")

    link(phone, "Stealth 3")
    phone.get_by_role("radio", name="Legendary 20 or more").check()
    expect(phone.locator("#chance")).to_have_text("Against 20: 1%")
    phone.get_by_text("I rolled real dice").click()
    for face in (10, 8):
        tap(phone, f"A die showing {face}")
    tap(phone, "Use these dice")
    expect(phone.get_by_role("alert")).to_contain_text("A critical! Roll a d10 too")
    tap(phone, "A die showing 2")
    tap(phone, "Use these dice")
    expect(phone.locator(".told")).to_contain_text("A critical success")

    with phone.expect_response("**/real-dice/"):
        phone.get_by_label("I roll real dice").check()
    go(gm, "Play")
    link(gm, "Call for a roll")
    gm.locator("#drawer").get_by_role("link", name="Damage").click()
    gm.get_by_role("group", name="Who resists").get_by_label("Nix").check()
    expect(gm.locator("[name=who][checked]")).to_have_count(1)  # its preview has come
    gm.get_by_label("How much").fill("3")
    expect(gm.get_by_label("How much")).to_have_attribute("value", "3")
    tap(gm, "Deal it")
    expect(phone.locator(".called")).to_contain_text("Step 5 · d12")
    tap(phone, "A die showing 4")
    tap(phone, "Use these dice")
    expect(phone.locator(".told", has_text="Nix takes 2 Wounds: Injured")).to_be_visible()

    open_session_menu(gm)
    link(gm, "Rest and XP")
    tap(gm, "Rest for 1 day")
    tap(gm, "Award")
    go(phone, "Sheet")
    expect(phone.locator("#level")).to_have_text("Unhurt")
    link(phone, "3 XP")
    button(phone, "Lore").click()
    expect(phone.locator("#ledger")).to_contain_text("Lore 1")
    link(phone, "Back to the sheet")
    link(phone, "Print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", phone.pdf(format=paper))) == 1
