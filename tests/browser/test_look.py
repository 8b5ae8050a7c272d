from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.accessibility.test_pages import AUDIT, WCAG_22_AA
from tests.browser.room import go, scrolls_sideways, unfold

FITS = "rail => rail.scrollHeight <= rail.clientHeight && rail.scrollWidth <= rail.clientWidth"


def test_the_rail_fits_and_a_phone_reaches_everything(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Oona")

    gm.set_viewport_size({"width": 1366, "height": 640})  # what a browser leaves of 768 lines
    devtools = gm.context.new_cdp_session(gm)
    for size in (24, 20, 16):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        expect(gm.locator("html")).to_have_css("font-size", f"{size}px")
        assert gm.locator(".rail").evaluate(FITS), size
        assert not scrolls_sideways(gm)
    gm.emulate_media(media="print")
    expect(gm.locator(".rail")).to_be_hidden()
    gm.emulate_media(media="screen")

    tabs = phone.get_by_role("navigation", name="Campaign")
    expect(tabs.get_by_role("link")).to_have_count(5)
    unfold(tabs, "More")
    phone.evaluate(AXE_SCRIPT)
    assert phone.evaluate(AUDIT, WCAG_22_AA) == []
    phone.mouse.click(100, 20)
    expect(tabs.get_by_role("link", name="Journal")).to_be_hidden()

    go(phone, "Table")
    gm.get_by_label("Marsh").check()
    expect(phone.locator(".banner > img[src*='marsh-dusk']")).to_be_visible()

    go(phone, "Sheet")
    unfold(phone, "Emblem")
    phone.get_by_role("button", name="Heron").click()
    expect(phone.locator(".avatar[src$='-heron.svg']")).to_have_js_property("naturalWidth", 120)
