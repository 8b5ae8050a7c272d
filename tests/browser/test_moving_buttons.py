"""A tap on a page that someone else's action is just then rearranging."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, go, open_drawer, open_session_menu, select, tap
from tests.browser.test_table import make_pc

KEEP_A_FRAME_FOR_A_PRESS = """() => document.addEventListener("live:coming", ({ detail }) => {
  window.kept = detail.wait = new Promise((resolve) => addEventListener("pointerdown", resolve));
}, { once: true })"""

SLOW_MOTION = """() => {
  const usual = setTimeout;
  window.setTimeout = (then, ms = 0) => usual(then, ms * 20);
}"""

NOTE_IF_HELD_AS_IT_COMES = """(selector) => {
  window.wasHeld = undefined;
  document.addEventListener("live:frame", () => {
    window.wasHeld ??= document.querySelector(selector)?.matches("[aria-disabled]");
  });
}"""


def press_with_a_mouse(page, x, y):
    page.mouse.move(x, y)
    page.mouse.down()
    return page.mouse.up


def press_with_a_finger(page, x, y):
    def touch(kind, points):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    touch("touchStart", [{"x": x, "y": y}])
    return lambda: touch("touchEnd", [])


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def make_a_newcomer(room):
    """The GM's notice of the PC comes just as a finger goes down, and pushes the scene down."""
    room.open_table()
    phone = room.phone("Player")
    go(room.gm, "Play")
    room.gm.evaluate(KEEP_A_FRAME_FOR_A_PRESS)
    make_pc(phone, "Harwen", "Dreamer")
    room.gm.wait_for_function("() => !!window.kept")


@pytest.mark.parametrize("press", [press_with_a_mouse, press_with_a_finger])
def test_a_button_stays_under_the_finger_until_it_lifts(room, press):
    gm = room.gm
    make_a_newcomer(room)
    gm.evaluate(SLOW_MOTION)  # or a busy machine would make it a long press
    control = gm.get_by_role("link", name="Bring someone in")
    x, y = middle_of(control)
    lift = press(gm, x, y)
    gm.wait_for_timeout(50)
    lift()
    expect(gm.locator("#drawer")).to_have_accessible_name("Bring someone in")
    assert control.bounding_box()["y"] > y  # only now has it left the finger


def test_a_finger_that_stays_down_keeps_the_page_waiting_only_a_moment(room):
    gm = room.gm
    make_a_newcomer(room)
    press_with_a_mouse(gm, *middle_of(gm.get_by_role("heading", level=1)))
    expect(button(gm, "Bring Harwen in")).to_be_visible()


def test_a_button_that_the_gms_tap_brings_to_a_phone_is_held_as_it_comes(room):
    gm = room.gm
    room.open_table(sample="Add the Step sample")
    phone = room.phone("Player", "Hadda")
    go(gm, "Play")

    def is_held_as_it_comes(selector, bring):
        phone.reload()
        expect(phone.locator("#live[data-connected]")).to_be_visible()
        phone.evaluate(NOTE_IF_HELD_AS_IT_COMES, selector)
        bring()
        phone.wait_for_function("() => window.wasHeld !== undefined")
        return phone.evaluate("wasHeld")

    def call_for_a_roll():
        gm.get_by_role("link", name="Call for a roll").click()
        button(gm, "Call for it").click()

    def declare_until_hadda():
        tap(gm, "Start combat")
        while (said := gm.locator("#headline").text_content()) != "Hadda declares":
            gm.locator("#fight-dock .primary").click()
            expect(gm.locator("#headline")).not_to_have_text(said)

    assert is_held_as_it_comes(".turn .pane .choice", declare_until_hadda)
    assert is_held_as_it_comes(".called button[id]", call_for_a_roll)


def test_a_key_pressed_before_any_tap_breaks_no_security_policy(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    button(gm, "Start Battle").press("Enter")
    expect(button(gm, "End Battle")).to_be_attached()
    assert room.faults == []


@contextmanager
def unanswered_through_a_frame(page, gm, action):
    """The page's request waits while the GM's action brings a frame. Gives what fails it."""
    requests = []

    def hold_a_post(route):
        if route.request.method == "POST":
            requests.append(route)
        else:
            route.continue_()

    page.route("**/*", hold_a_post)
    yield lambda: requests[0].abort()
    page.evaluate("document.addEventListener('live:frame', () => (window.hasFrame = true))")
    tap(gm, action)
    page.wait_for_function("() => window.hasFrame")


def test_a_ticked_box_stays_ticked_while_its_answer_is_awaited(room):
    room.open_table(sample="Add the Step sample")
    phone = room.phone("Player", "Hadda")
    go(room.gm, "Play")
    open_session_menu(room.gm)
    box = phone.get_by_label("I roll real dice")
    with unanswered_through_a_frame(phone, room.gm, "+10 min") as fail:
        box.check()
    assert box.is_checked()
    fail()
    expect(box).not_to_be_checked()


def test_a_menu_keeps_its_choice_while_its_answer_is_awaited(room):
    room.open_table()
    room.phone("Player")
    go(room.gm, "Play")
    tab = room.gm.context.new_page()
    tab.goto(room.gm.url)
    go(tab, "People")
    tab.get_by_role("link", name="Oona").first.click()
    expect(tab.locator("#live[data-connected] #player-seat")).to_be_attached()
    menu = tab.locator("#player-seat")
    before = menu.input_value()
    select(room.gm, "Oona")
    with unanswered_through_a_frame(tab, room.gm, "Oona: 1 HP less") as fail:
        [chosen] = menu.select_option(label="Player")
    assert menu.input_value() == chosen != before
    fail()
    expect(menu).to_have_value(before)


def open_a_fighter_in_two_tabs(room):
    gm = room.gm
    room.open_table(sample="Add the Step sample")
    go(gm, "Play")
    tap(gm, "Start combat")
    gm.locator(".fighter a[data-select]").first.click()
    tab = gm.context.new_page()
    tab.goto(gm.url)
    for page in (gm, tab):
        expect(page.locator("#live[data-connected] form[id^=exposure]")).to_be_visible()
    return gm, tab


def test_a_menu_keeps_its_choice_while_its_request_waits_behind_another(room):
    gm, tab = open_a_fighter_in_two_tabs(room)
    menu = tab.locator("form[id^=pairing-side] [name=attribute]")
    with unanswered_through_a_frame(tab, gm, "Injured") as fail:
        tab.get_by_label("Unaware: easy to hit").check()
        menu.select_option("will")
    assert menu.input_value() == "will"
    fail()
    expect(tab.get_by_label("Unaware: easy to hit")).not_to_be_checked()
    assert menu.input_value() == "will"


def test_cover_that_one_gm_ticked_follows_another_gms_change(room):
    pages = open_a_fighter_in_two_tabs(room)
    boxes = [page.locator("form[id^=exposure]").get_by_label("Half cover") for page in pages]
    boxes[0].check()
    expect(boxes[1]).to_be_checked()
    boxes[1].uncheck()
    expect(boxes[0]).not_to_be_checked()


def test_a_combats_settings_follow_another_gms_change(room):
    pages = open_a_fighter_in_two_tabs(room)
    for page in pages:
        open_drawer(page, "Options")
    boxes = [page.get_by_label("Real dice for the GMCs") for page in pages]
    menus = [page.get_by_label("When a GMC is attacked") for page in pages]
    for (mine, theirs), guard, real in (((0, 1), "never", True), ((1, 0), "ask", False)):
        menus[mine].select_option(guard)
        expect(menus[theirs]).to_have_value(guard)
        boxes[mine].click()
        expect(boxes[theirs]).to_be_checked(checked=real)
