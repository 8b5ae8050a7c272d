"""What only a browser shows of showing: that pages fit the TV, and that it follows a map."""

from playwright.sync_api import expect

from tests.browser.room import go, tap, unfold

SHOUTED = "WHO WOULD **WEIGH** MY WAGONS? " * 12
PROSE = "Nobody on the long and unsound pound road handed a pound of dun bronze on. " * 22

FITS = """() => {
  const leaf = document.querySelector(".tv-leaf");
  const { top, bottom } = leaf.getBoundingClientRect();
  const sizes = [...leaf.querySelectorAll("p, h2")].map((it) => getComputedStyle(it).fontSize);
  const smallest = (Math.min(...sizes.map(parseFloat)) * 1080) / innerHeight;
  return top >= 0 && bottom <= innerHeight && smallest >= 24;
}"""


def test_a_long_page_fits_the_tv_and_a_map_follows_the_gm(room):
    gm = room.gm
    room.open_table()
    tv = room.tv(size=(1280, 720))
    go(gm, "World")
    gm.locator("#new-page").click()
    gm.get_by_label("Title").fill("The charter")
    gm.locator("textarea[name=text]").fill(f"{PROSE}\n\n{SHOUTED}")
    tap(gm, "Save")
    expect(gm.locator("#live[data-connected]")).to_be_visible()
    tap(gm, "Show on TV")
    expect(tv.locator(".tv-folio")).to_contain_text("1 of")
    assert tv.evaluate(FITS)
    tap(gm, "Turn the TV on a page")
    expect(tv.locator(".tv-folio")).to_contain_text("2 of")
    assert tv.evaluate(FITS)

    gm.locator("#find").fill("Brinemarket")
    gm.locator("#tree").get_by_role("link", name="Brinemarket").click()
    expect(gm.locator(".map-canvas.ready")).to_be_visible()
    tap(gm, "Show map on TV")
    expect(tv.locator(".tv-chart")).to_have_css("height", "720px")
    expect(gm.locator(".map-steering")).to_be_visible()
    tap(gm, "Zoom in")
    tv.wait_for_function("() => document.querySelector('.tv-chart').offsetHeight > 1000")
    tap(gm, "Ping the middle of the view")
    expect(tv.locator(".tv-ping")).to_be_attached()

    follows = gm.get_by_label("The TV follows your view")
    go(gm, "Play")
    gm.locator("#on-show").get_by_role("link", name="Brinemarket").click()
    expect(gm.locator(".map-canvas.ready")).to_be_visible()
    expect(follows).to_be_checked()
    unfold(gm, " pins")
    gm.locator(".map-list").get_by_role("link", name="The old boiling shed").click()
    expect(gm.locator("#drawer")).to_have_attribute("aria-label", "The old boiling shed")
    expect(follows).not_to_be_checked()  # it opens on a secret pin
