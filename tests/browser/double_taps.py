"""Two taps or keys in quick succession.

The page stops its own clock. Playwright cannot set one while a page is being left, so it would put
the second tap off until the next page had come.
"""

from playwright.sync_api import expect

A_CLOCK_THAT_STOPS = """{
  const usual = (Date.usualNow ??= Date.now);
  Date.now = () => Math.min(usual(), sessionStorage.clockStopsAt ?? Infinity);
}"""

STOP_IT_AFTER_A_CLICK = """(ms) => addEventListener("click", () => {
  sessionStorage.clockStopsAt = Date.now() + ms;
}, { capture: true, once: true })"""


def twice(page, act, apart):
    """By the page's clock they are just so many ms apart, however busy the machine is."""
    page.add_init_script(A_CLOCK_THAT_STOPS)
    page.evaluate(f"() => {A_CLOCK_THAT_STOPS}")
    page.evaluate(STOP_IT_AFTER_A_CLICK, apart)
    act()
    page.wait_for_timeout(apart)
    act()
    page.wait_for_function("() => delete sessionStorage.clockStopsAt")  # on whichever page it is
    page.wait_for_timeout(600)


def tap_twice(control, apart):
    """The finger comes down on the same spot, whatever is there by then."""
    expect(control).to_be_enabled()
    control.scroll_into_view_if_needed()
    box, page = control.bounding_box(), control.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    twice(page, lambda: page.mouse.click(*spot), apart)
