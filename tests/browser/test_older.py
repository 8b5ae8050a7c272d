"""Old TVs, old phones, and a frame that cannot be applied."""

import re

from playwright.sync_api import expect

from tests.browser.older import old_tv, safari_15
from tests.browser.room import (
    LAPTOP,
    TV,
    button,
    close_drawer,
    expect_hp,
    go,
    held_back,
    key_in,
    member,
    next_beat,
    select,
    start_count,
    tap,
    unfold,
)

WATCH_BEATS = """beats = new Set();
setInterval(() => {
  const beat = document.querySelector("#banner [data-at]:not([hidden])");
  if (beat) beats.add(beat.dataset.says.split(". ")[0]);
}, 50)"""

FITS = "live.scrollHeight <= live.clientHeight && live.scrollWidth <= live.clientWidth"

COUNT_WAKE_LOCKS = """locks = [];
const request = async (kind) => locks[locks.push({ kind, released: false }) - 1];
navigator.wakeLock = { request }"""


def test_an_old_tv_pairs_follows_a_fight_and_says_when_it_cannot(room):
    gm = room.gm
    gm.on("dialog", lambda dialog: dialog.accept())
    room.open_table()
    tv = room.tv((1280, 720), older=old_tv)
    assert tv.url.endswith("/screen/?plain")
    go(gm, "Play")
    select(gm, "Oona")
    tap(gm, "Oona: 1 HP less")
    expect_hp(tv, "Oona", 10)
    close_drawer(gm)

    tap(gm, "Start Battle")
    start_count(gm)
    expect(tv.locator("#banner")).to_contain_text("Everyone has chosen", use_inner_text=True)
    tv.evaluate(WATCH_BEATS)
    for shown in range(1, 4):
        next_beat(gm)
        expect(gm.locator("#gm-battle")).to_have_attribute("data-shown", str(shown))
    # Only the first sentence is the same for both: the GM is told the foes' Hit Points too.
    beats = gm.locator("#banner [data-at]").all()
    told = [beat.get_attribute("data-says").split(". ")[0] for beat in beats]
    assert len(told) == 3
    expect(tv.locator(f'#banner [data-says^="{told[-1]}"]')).to_be_visible()
    assert tv.evaluate(FITS)
    tap(gm, "End Battle")
    expect(tv.locator("#scene")).to_be_visible()
    assert tv.evaluate("[...beats]") == told

    assert room.server.stop() == ""
    expect(tv.locator("#out-of-touch")).to_be_visible()
    room.server.start()
    expect(tv.locator("#out-of-touch")).to_be_hidden()

    select(gm, "Oona")
    tv.evaluate("paint = game.paint; void (game.paint = null)")
    tap(gm, "Oona: 1 HP more")
    expect(tv.get_by_text("could not show the latest change")).to_be_visible()
    tv.evaluate("void (game.paint = paint)")
    expect(tv.locator("#stuck")).to_be_hidden()
    assert set(room.faults) == {"game.paint is not a function"}
    room.faults.clear()

    go(gm, "Table")
    tap(gm, "Remove TV")
    expect(tv.get_by_role("heading", name="Pair this screen")).to_be_visible()


def test_an_old_browser_follows_a_step_combat_until_it_is_signed_out(room):
    gm = room.gm
    room.open_table(sample="Add the Step sample")
    old = room.phone("Ana", older=old_tv)
    expect(old.get_by_text("This browser is too old for Countup")).to_be_visible()
    expect(gm.locator("#too-old")).to_be_hidden()

    old.set_viewport_size(dict(zip(("width", "height"), TV, strict=True)))
    old.goto(old.url + "screen/", wait_until="commit")
    go(gm, "Play")
    tap(gm, "Start combat")
    tap(gm, "Skip declaring")
    expect(gm.locator("#headline")).to_contain_text("acts")
    said = gm.locator("#headline").text_content()
    expect(old.locator("#headline")).to_have_text(said)
    expect(member(old, said.removesuffix(" acts"))).to_have_attribute("aria-current", "step")
    assert old.evaluate(FITS)

    old.context.clear_cookies()
    expect(old.get_by_role("heading", name="You are signed out")).to_be_visible()

    gm.get_by_role("link", name="Call for a roll").click()
    kinds = gm.get_by_role("navigation", name="The kind of call")
    kinds.get_by_role("link", name="Damage").click()
    harm, burns = gm.get_by_label("Which armor helps"), gm.get_by_label("They stay in it")
    for source, harm_shows, burns_shows in (("fire", False, True), ("stone", False, False)):
        gm.get_by_label("The source").select_option(source)
        expect(gm.locator("[name=source] > [selected]")).to_have_attribute("value", source)
        expect(harm).to_be_visible(visible=harm_shows)
        expect(burns).to_be_visible(visible=burns_shows)
    traits = gm.locator("#drawer [name=trait]").first
    kinds.get_by_role("link", name="Task").click()
    expect(traits).to_be_visible()
    kinds.get_by_role("link", name="Will").click()
    gm.locator("#drawer [name=kind][value=horror]").check()
    expect(traits).to_be_hidden()


def test_a_frame_that_cannot_be_applied_says_so(room):
    gm = room.gm
    room.open_table()
    tv, phone = room.tv(), room.phone("Ana", "Oona")
    go(gm, "Play")
    select(gm, "Oona")
    for page in (tv, phone):
        page.evaluate("void (htmx.swap = () => { throw new Error('No swap') })")
    tap(gm, "Oona: 1 HP less")
    for page in (tv, phone):
        expect(page.get_by_role("alert")).to_contain_text("could not show the latest change")
    phone.get_by_role("link", name="Reload it").click()
    expect_hp(phone, "Oona", 10)
    expect(phone.locator("#live[data-connected]")).to_be_visible()
    expect(tv).to_have_url(re.compile(r"\?plain$"))
    expect_hp(tv, "Oona", 10)

    phone.evaluate("document.addEventListener('live:frame', () => nothing(), { once: true })")
    tap(gm, "Oona: 1 HP more")
    expect(phone.locator("#stuck")).to_be_visible()
    tap(gm, "Oona: 1 HP less")
    expect(phone.locator("#stuck")).to_be_hidden()
    assert room.faults == ["nothing is not defined"]
    room.faults.clear()


def test_play_and_both_shared_screens_keep_the_screen_awake(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    play = gm.url
    gm.add_init_script(COUNT_WAKE_LOCKS)
    for address in (play, f"{play}screen/", f"{play}screen/?plain"):
        gm.goto(address)
        gm.locator("h1").click()
        assert gm.evaluate("locks") == [{"kind": "screen", "released": False}]
        gm.evaluate(
            "locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))"
        )
        assert gm.evaluate("locks.length") == 2
    gm.goto(f"{play}log/")
    assert gm.evaluate("locks") == []


def test_a_phone_with_safari_15s_features_plays_a_round(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Oona", older=safari_15)
    go(gm, "Play")
    tap(gm, "Start Battle")
    phone.get_by_text("I rolled real dice").click()
    expect(button(phone, "Roll", exact=True)).to_be_hidden()
    key_in(phone, [4], [7, 8])
    assert button(phone, "Ready").bounding_box()["y"] > 600  # under the thumb, without dvh
    unfold(phone, "Pair by hand")
    four = phone.get_by_role("radio", name="d6 showing 4")
    expect(four).to_have_css("box-shadow", "none")
    four.check()
    expect(four).to_have_css("box-shadow", re.compile("0px 0px 0px 3px"))
    expect(four).to_have_css("opacity", "1")
    phone.get_by_role("radio", name="d10 showing 8").click()
    unfold(phone, "Other uses and targets")
    expect(phone.get_by_label("Use of 4/8")).to_have_css("font-size", "16px")
    phone.locator("[name=sets][aria-pressed=false]").first.click()  # its button holds the choice
    expect(phone.get_by_label("Use of 4/7")).to_be_visible()

    phone.evaluate("htmx.config.defaultTimeout = 200")
    phone.route("**/lock/", lambda route: None)
    tap(phone, "Ready")
    expect(phone.locator(".toast.error")).to_contain_text("did not answer")

    go(phone, "World")
    expect(phone.get_by_role("radio", name="All")).to_have_css("opacity", "1")
    for _ in range(2):
        phone.get_by_role("link", name="New page").click()
        expect(phone.get_by_label("Title")).to_have_value("")  # a saved draft does not come back
        phone.get_by_label("Title").fill(f"Clue {phone.evaluate('history.length')}")
        tap(phone, "Save")
        go(phone, "World")


def test_a_gm_with_safari_15s_features_gets_dialogs(room):
    room.open_table()
    gm = room.device(LAPTOP, "/", older=safari_15)
    gm.context.add_cookies(room.gm.context.cookies())
    with held_back(gm, "**/fallbacks*.js"):
        gm.goto(room.gm.url, wait_until="domcontentloaded")
    gm.get_by_role("link", name="Search").click()
    expect(gm).to_have_url(re.compile("/search/$"))

    go(gm, "Scenes")
    expect(gm.locator("#finder.stand-in")).to_be_attached()  # its script comes after the others
    dialog = gm.get_by_role("dialog")
    gm.get_by_role("link", name="Search").click()
    gm.keyboard.type("Varr")
    expect(dialog.get_by_role("link").first).to_contain_text("Varr")
    tap(gm, "Close the search")
    expect(dialog).to_be_hidden()

    gm.get_by_role("link", name="3 · Varr’s camp").click()
    start = gm.get_by_role("button", name=re.compile("^Start"))
    start.click()
    expect(dialog).to_be_in_viewport(ratio=1)
    gm.get_by_role("link", name="World", exact=True).click()  # it is behind the dialog
    tap(gm, "Leave it")
    expect(dialog).to_be_hidden()
    start.click()
    expect(dialog).to_be_visible()
    gm.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    start.click()
    tap(gm, "End that, and go on")
    go(room.gm, "Play")
    expect(room.gm.get_by_role("heading", level=1)).to_have_text("Varr’s camp")
    assert gm.evaluate("[1, 2, 3].at(-1)") == 3
