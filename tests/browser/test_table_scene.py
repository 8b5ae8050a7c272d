"""What only a browser shows of a scene: that it fits, and that a roll passes once."""

from playwright.sync_api import expect

from tests.browser.room import button, go, scrolls_sideways

SMALLEST_TYPE = """element => Math.min(...[...element.querySelectorAll("h1, h2, p, span, b, small")]
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_a_scene_fits_its_screens_and_a_roll_passes_once(room):
    room.open_table()
    tv = room.tv()
    phone = room.phone("Ana", "Isolt")
    tabs = phone.get_by_role("navigation", name="Campaign")
    likely = phone.locator("#likely a")
    expect(likely).to_have_count(4)
    expect(tabs.locator("a:visible, summary:visible")).to_have_count(6)
    assert bottom(likely.last) <= tabs.bounding_box()["y"]
    assert not scrolls_sideways(phone)
    assert tv.locator("#scene").evaluate(SMALLEST_TYPE) >= 24
    assert bottom(tv.locator(".vista-face").last) <= 1080

    likely.filter(has_text="Notice").click()
    phone.locator(".dock .primary:visible").click()
    toast = tv.locator("#roll-toasts > *")
    expect(toast).to_contain_text("Isolt: Notice")
    face = tv.locator(".vista-face", has_text="Isolt").bounding_box()
    assert face["x"] < toast.locator("> i").bounding_box()["x"] < face["x"] + face["width"]

    tv.reload()
    expect(tv.locator("#live[data-connected]")).to_be_visible()
    go(phone, "Isolt")
    button(phone, "Isolt: 1 Eq less").click()
    expect(tv.locator("#scene")).to_contain_text("10 Eq")
    expect(toast).to_have_count(0, timeout=1)
