"""The tests' own second tap is made only if the first did nothing."""

from tests.browser.room import button

TWO_BUTTONS = """() => {
  document.body.innerHTML = "<p><button id=wanted>Wanted</button><p><button id=other>Other";
  window.presses = 0;
  wanted.addEventListener("click", ({ target }) => (presses += !target.ariaDisabled));
}"""

A_BOX = """() => {
  document.body.innerHTML = "<input type=checkbox id=wanted>";
  wanted.addEventListener("click", (event) => wanted.ariaDisabled && event.preventDefault());
}"""

SLIDE_A_HELD_BUTTON_IN = """() => wanted.addEventListener("mousemove", () => {
  other.ariaDisabled = true;
  wanted.before(other);
}, { once: true })"""

HOLD_IT_FOR_ONE_TAP = """() => {
  wanted.addEventListener("pointerdown", () => (wanted.ariaDisabled = true), { once: true });
  addEventListener("click", () => setTimeout(() => (wanted.ariaDisabled = null)), true);
}"""


def presses_when(page, mishap):
    page.goto("about:blank")
    page.evaluate(TWO_BUTTONS)
    page.evaluate(mishap)
    button(page, "Wanted").click()
    return page.evaluate("presses")


def test_a_tap_on_a_held_button_is_made_again(room):
    assert presses_when(room.gm, HOLD_IT_FOR_ONE_TAP) == 1


def test_a_tap_that_playwright_made_again_is_not_made_a_third_time(room):
    assert presses_when(room.gm, SLIDE_A_HELD_BUTTON_IN) == 1


def test_a_held_box_is_ticked_again(room):
    room.gm.goto("about:blank")
    room.gm.evaluate(A_BOX)
    room.gm.evaluate(HOLD_IT_FOR_ONE_TAP)
    box = room.gm.get_by_role("checkbox")
    box.check()
    assert box.is_checked()
