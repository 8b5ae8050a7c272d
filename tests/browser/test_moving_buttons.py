"""A tap on a page that someone else's action is just then rearranging."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import button, go
from tests.browser.test_table import make_pc

KEEP_A_FRAME_FOR_A_PRESS = """() => document.addEventListener("live:coming", ({ detail }) => {
  window.kept = detail.wait = new Promise((resolve) => addEventListener("pointerdown", resolve));
}, { once: true })"""

SLOW_MOTION = """() => {
  const usual = setTimeout;
  window.setTimeout = (then, ms = 0) => usual(then, ms * 20);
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
    """The GM's notice of her comes just as a finger goes down, in the place of Start Battle."""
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
    lift = press(gm, *middle_of(button(gm, "Start Battle")))
    gm.wait_for_timeout(50)
    lift()
    expect(button(gm, "End Battle")).to_be_attached()


def test_a_finger_that_stays_down_keeps_the_page_waiting_only_a_moment(room):
    gm = room.gm
    make_a_newcomer(room)
    press_with_a_mouse(gm, *middle_of(gm.get_by_role("heading", level=1)))
    expect(button(gm, "Bring Harwen in")).to_be_visible()


def test_a_key_pressed_before_any_tap_breaks_no_security_policy(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    button(gm, "Start Battle").press("Enter")
    expect(button(gm, "End Battle")).to_be_attached()
    assert room.faults == []
