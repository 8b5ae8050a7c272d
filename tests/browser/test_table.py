"""A table plays, from the first run to the end of a fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import (
    PHONE,
    button,
    close_drawer,
    go,
    hp,
    key_in,
    next_beat,
    open_drawer,
    play_out,
    scrolls_sideways,
    select,
    tap,
    unfold,
    watch_beats,
)

COUNT_NOW = "#count-strip [aria-current], .tick[data-state=now], [data-state=now] > .count-number"
IS_UNCOVERED = """(control) => {
  const { x, width, top, bottom } = control.getBoundingClientRect();
  const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint(x + width / 2, y));
  return edges.every((found) => control.contains(found));
}"""


def make_pc(phone, name, package):
    phone.get_by_role("link", name="Make a character").click()
    phone.get_by_label("Unusual").check()
    phone.get_by_label(package).check()
    tap(phone, "Continue")
    phone.get_by_label("Name", exact=True).fill(name)
    phone.get_by_label("Weapon", exact=True).select_option("none")
    assert not scrolls_sideways(phone)
    tap(phone, "Create character")
    expect(phone.get_by_role("heading", name=name)).to_be_visible()


def pair(phone, d6, d10):
    unfold(phone, "Pair by hand")
    phone.get_by_role("radio", name=f"d6 showing {d6}").first.check()
    phone.get_by_role("radio", name=f"d10 showing {d10}").first.click()
    expect(phone.locator(".paired").get_by_label(f"{d6}/{d10}")).to_be_visible()


def deeds(beats):
    """Without the reasons, in which only the GM is told a foe's Hit Points."""
    return [beat.split(". ")[0] for beat in beats]


def meet_the_first_roll(phone):
    """Its cards come one by one over the page, and a dotted word says what it means."""
    cards = phone.get_by_role("complementary", name="Your first roll")
    for place, onward in ((1, "Next"), (2, "Next"), (3, "Got it")):
        expect(cards).to_contain_text(f"{place} of 3")
        assert phone.locator("#dock-ready .primary").evaluate(IS_UNCOVERED)
        tap(cards, onward)
    expect(cards).to_have_count(0)

    word = button(phone, "Left over", exact=True)
    expect(word).to_have_css("text-decoration-style", "dotted")
    word.click()
    meaning = phone.get_by_role("dialog", name="Left over")
    expect(meaning.get_by_role("definition")).to_contain_text("set")
    tap(meaning, "Got it")
    expect(meaning).to_be_hidden()


@pytest.mark.journey
@pytest.mark.database
def test_harwen_and_gry_on_every_screen(room):
    gm = room.gm
    room.open_table("Horizon")
    tv, harwen, gry = room.tv(), room.phone("First"), room.phone("Second", is_new=True)
    screens = (gm, harwen, gry, tv)

    def everyone_sees(**hit_points):
        for screen in screens:
            for name, left in hit_points.items():
                expect(hp(screen, name)).to_have_text(str(left))

    make_pc(harwen, "Harwen", "Dreamer")
    make_pc(gry, "Gry", "Warrior")
    # No package gives the example's Battle 4. The GM sets it, and her sheet follows.
    go(gm, "People")
    gm.get_by_role("link", name="Gry").click()
    gm.get_by_role("link", name="Edit").click()
    gm.get_by_label("Battle", exact=True).fill("4")
    tap(gm, "Save")
    expect(gry.locator("#skill-battle > b")).to_have_text("4d6/2d10")

    go(gm, "Scenes")
    gm.get_by_label("A new scene’s title").fill("A swing at Gry")
    tap(gm, "Add scene")
    expect(gm.locator("#plan")).to_be_visible()
    go(gm, "Play")
    tap(gm, "Start A swing at Gry")
    unfold(gm, "Argue or fight")  # with no foe there, the main button calls for a roll
    tap(gm, "Battle")
    for phone in (harwen, gry):
        phone.get_by_role("link", name="The table is waiting").click()
    expect(harwen.locator(".pool")).to_have_text("1d6 / 2d10")
    expect(gry.locator(".sources")).to_contain_text("Battle 4, Action 2")

    key_in(harwen, [4], [6, 6])
    key_in(gry, [2, 2, 3, 4], [7, 7])
    meet_the_first_roll(gry)
    tap(harwen, "Ready")
    expect(gm.locator("#banner")).to_contain_text("Waiting for Gry")
    tap(gry, "Ready")
    everyone_sees(Harwen=11, Gry=15)
    blows = (("4/6", "Harwen", "Gry"), ("4/7", "Gry", "Harwen"), ("3/7", "Gry", "Harwen"))
    for beat, striker, struck in blows:
        next_beat(gm, beat)
        says = f"On {beat}: {striker} hits {struck} for 3"
        for screen in screens:
            whom = "you" if screen is {"Harwen": harwen, "Gry": gry}[struck] else struck
            now = screen.locator("#banner [id^=beat-]:visible")
            expect(screen.locator(COUNT_NOW)).to_have_text(beat[-1])
            expect(now).to_contain_text(f"{striker} hits {whom}")
            expect(now.locator(".burst-figure")).to_have_text("3")
            expect(screen.locator(f"#banner [data-says^='{says}']")).to_have_count(1)
    everyone_sees(Harwen=5, Gry=12)

    tap(gm, "Next round")
    key_in(harwen, [4], [7, 8])
    pair(harwen, 4, 8)
    key_in(gry, [3, 4, 5, 5], [5, 9])
    pair(gry, 3, 5)
    tap(harwen, "Ready")
    tap(gry, "Ready")
    expect(gry.locator(".set-order")).to_contain_text("Harwen attacks Gry")
    gry.get_by_label("Use of 3/5").select_option("dodge")
    expect(gm.locator(".coming-set").first).to_contain_text("dodges")
    watch_beats(tv)
    play_out(gm)
    everyone_sees(Harwen=2, Gry=12)
    assert deeds(tv.evaluate("[...beats]")) == [
        "On 3/5: Gry dodges",
        "On 4/8: Harwen is dodged by Gry",
        "On 5/9: Gry hits Harwen for 3",
    ]
    expect(open_drawer(gm, "Log")).to_contain_text("5 on the d6 · 3 at most unarmed · 5 → 2 HP")
    close_drawer(gm)

    button(gm, "Undo").click()
    everyone_sees(Harwen=5)
    button(gm, "Redo").click()
    everyone_sees(Harwen=2)

    # Harwen should have apologised. The GM plays his phone's part, and he falls.
    tap(gm, "Next round")
    select(gm, "Harwen")
    key_in(gm, [6], [1, 2])
    tap(gm, "Ready")
    key_in(gry, [1, 1, 1, 3], [1, 8])
    expect(gry.get_by_role("alert")).to_contain_text("These leftover dice will collide")
    tap(gry, "Ready, collision and all")
    gm.get_by_label("Only narrate it").check()
    gm.get_by_label("What happens").fill("She slips in the mud")
    play_out(gm)
    everyone_sees(Harwen=0, Gry=12)
    expect(gm.locator("#decided")).to_be_visible()
    tap(gm, "End Battle")
    tap(gm, "End scene")
    expect(gry.locator(".log")).to_contain_text("She slips in the mud · Battle +1 next scene")
    expect(gry.locator(".log")).to_contain_text("Gry stayed Bold: +1 HP")
    expect(tv.get_by_role("heading", name="Horizon")).to_be_visible()


def test_a_round_of_four_against_six_takes_everyone_two_taps(room):
    gm = room.gm
    room.open_table()
    tv = room.tv()
    phones = [room.phone(f"Player of {pc}", pc) for pc in ("Isolt", "Bram", "Keth", "Oona")]
    go(gm, "Play")

    # Who gets which dice depends on whose tap is first, so a round with a collision is replayed.
    for _ in range(15):
        for page in (gm, *phones):
            page.evaluate("taps = scrolls = 0; void (onscroll = () => scrolls++)")
        tap(gm, "Start Battle")
        for phone in phones:
            tap(phone, "Roll")
        for phone in phones:
            expect(phone.locator(".tray")).to_be_visible()
        if not any(phone.locator(".collision").count() for phone in phones):
            break
        tap(gm, "End Battle")
        expect(phones[-1].locator("#player-scene")).to_be_visible()
    for phone in phones:
        tap(phone, "Ready")
    watch_beats(tv)
    tap(gm, "Play out the round")

    # The tap that starts the next round takes the place of the one that started the Battle.
    expect(button(gm, "Next round")).to_be_visible()
    expect(tv.locator(".member")).to_have_count(10)
    assert [page.evaluate("taps") for page in (gm, *phones)] == [2] * 5
    assert [page.evaluate("scrolls") for page in (gm, *phones)] == [0] * 5
    told = gm.locator("#banner [data-says]").evaluate_all("all => all.map((it) => it.dataset.says)")
    tap(gm, "Next round")
    expect(tv.get_by_role("heading", name="Round 2")).to_be_visible(timeout=60_000)
    assert told
    assert set(deeds(tv.evaluate("[...beats]"))) == set(deeds(told))
    assert not any(map(scrolls_sideways, phones))
    assert tv.evaluate("live.scrollHeight <= innerHeight")


@pytest.mark.database
def test_five_phones_at_the_same_moment_and_a_reload_rolls_nothing(room):
    gm = room.gm
    room.open_table()
    phones = [room.phone(f"Player of {pc}", pc) for pc in ("Isolt", "Bram", "Keth", "Oona")]
    phones.append(room.phone("Fifth"))
    make_pc(phones[-1], "Harwen", "Dreamer")
    go(phones[-1], "Play")
    go(gm, "Play")
    tap(gm, "Bring Harwen in")
    tap(gm, "Start Battle")

    def all_tap(name):
        buttons = [button(phone, re.compile(f"^{name}")).element_handle() for phone in phones]
        moment = gm.evaluate("Date.now() + 700")
        for each in buttons:
            each.evaluate(
                "(it, moment) => setTimeout(() => it.click(), moment - Date.now())", moment
            )

    all_tap("Roll")
    for phone in phones:
        faces = phone.locator(".tray").inner_text()
        phone.reload()
        assert phone.locator(".tray").inner_text() == faces
    all_tap("Ready")
    expect(gm.locator("#banner")).to_contain_text("Everyone has chosen")
    go(gm, "Journal")
    expect(gm.locator(".log > li", has_text=" is ready")).to_have_count(5)


@pytest.mark.database
def test_a_player_rejoins_under_another_host_name_and_a_removed_seat_goes_dark(room):
    gm = room.gm
    room.open_table()
    tv, old = room.tv(), room.phone("Player", "Keth")
    new = room.device(PHONE, room.invitation, host="other-wifi.test")
    tap(new, "Player")
    expect(gm.locator(".notice")).to_contain_text(new.locator(".code").inner_text())
    tap(gm, "Approve")
    expect(new.get_by_text("How is Keth feeling?")).to_be_visible()
    expect(old.get_by_role("heading", name="Nothing here for you")).to_be_visible()

    gm.on("dialog", lambda dialog: dialog.accept())
    tap(gm, "Remove Player")
    expect(new.get_by_role("heading", name="Nothing here for you")).to_be_visible()
    tap(gm, "Remove TV")
    expect(tv.get_by_role("heading", name="Pair this screen")).to_be_visible()
