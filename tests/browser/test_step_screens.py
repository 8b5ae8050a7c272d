"""A Step combat of six against six, on the GM's small laptop and on a phone."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.room import button, go, scrolls_sideways
from tests.browser.test_gm_fight import IN_VIEW, POST, SMALL_LAPTOP

FIGHTERS = 12


def all_in_view(page, *selectors):
    for selector in selectors:
        parts = page.locator(selector)
        assert parts.evaluate_all(IN_VIEW) == parts.count() > 0, selector
    assert page.evaluate("scrollY") == 0
    assert not scrolls_sideways(page)


def test_a_turn_is_two_taps_with_nothing_out_of_view(room):
    gm = room.gm
    gm.set_viewport_size(SMALL_LAPTOP)
    room.open_table(sample="Add the Step sample")
    phone = room.phone("Ana", "Hadda")
    phone.evaluate("localStorage.countupHasRolled = 'yes'")
    go(gm, "Play")
    campaign, scene = re.search(
        r"/c/(\d+)/scenes/(\d+)/", gm.locator("#live").inner_html()
    ).groups()

    def post(route, **values):
        assert gm.evaluate(POST, [reverse(route, args=[campaign, scene]), values]) == ""

    post("add_extras", number=2, like="soldier")
    post("start_encounter", grouping="each", guard="never", announced="on")
    expect(gm.locator(".fighter")).to_have_count(FIGHTERS)
    while True:
        all_in_view(gm, ".fighter .health-steps", "#order > li", "#fight-dock button")
        headline = gm.locator("#headline").text_content()
        if headline == "Hadda acts":
            break
        gm.locator("#fight-dock").get_by_role("button", name="End turn").click()
        expect(gm.locator("#headline")).not_to_have_text(headline)

    expect(phone.get_by_role("heading", name="Hadda: first action")).to_be_visible()
    all_in_view(phone, ".combat-stage h1", ".choice:visible", ".turn-dock button")
    phone.evaluate("taps = 0")
    phone.locator(".turn-dock").get_by_role("button", name="Attack").click()
    expect(phone.locator("[data-own-roll] .die").first).to_be_visible()
    all_in_view(phone, ".own-moment > h2", ".choice:visible", ".turn-dock button")
    button(phone, "End turn").click()
    expect(gm.locator("#headline")).not_to_have_text("Hadda acts")
    assert phone.evaluate("taps") == 2
