"""The GM's page on a small laptop, in the sample's fight of four against six."""

from urllib.parse import urlsplit

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.double_taps import tap_twice
from tests.browser.room import button, go, member, open_drawer, tap

SMALL_LAPTOP = {"width": 1366, "height": 768}
FIGHTERS = 10

POST = """async ([url, values]) => {
  const headers = { "X-CSRFToken": document.cookie.match(/countup_csrf=(\\w+)/)[1] };
  const answer = await fetch(url, { method: "POST", headers, body: new URLSearchParams(values) });
  return answer.ok ? "" : answer.text();
}"""
# Those whose top and bottom edges are both on screen, with nothing over them.
IN_VIEW = """(parts) => parts.filter((part) => {
  const { x, width, top, bottom } = part.getBoundingClientRect();
  const whole = part.closest(".fighter") ?? part;
  const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint(x + width / 2, y));
  return edges.every((found) => whole.contains(found));
}).length"""
SCROLLED = "[...document.querySelectorAll('html, .sides')].some((it) => it.scrollTop > 0)"


def all_is_in_view(gm, *more):
    parts = {".fighter-head .fighter-figure": FIGHTERS, ".fighter-bars": FIGHTERS}
    parts |= dict.fromkeys(("#count-strip", ".fight-dock .lead", *more), 1)
    assert {each: gm.locator(each).evaluate_all(IN_VIEW) for each in parts} == parts
    assert not gm.evaluate(SCROLLED)
    assert gm.evaluate("document.documentElement.scrollHeight") == SMALL_LAPTOP["height"]


def ids(gm, selector):
    return gm.locator(selector).evaluate_all("(all) => all.map((it) => it.id.split('-').pop())")


def test_every_phase_is_in_view_and_a_round_takes_two_taps(room):
    gm = room.gm
    gm.set_viewport_size(SMALL_LAPTOP)
    room.open_table()
    go(gm, "Play")
    campaign = urlsplit(gm.url).path.split("/")[2]

    def post(route, *rows, **values):
        assert gm.evaluate(POST, [reverse(route, args=[campaign, *rows]), values]) == ""

    def this_round():
        return gm.locator("#gm-battle").get_attribute("data-round")

    tap(gm, "Start Battle")
    expect(button(gm, "Roll for those waiting")).to_be_visible()
    all_is_in_view(gm)
    member(gm, "Isolt").click()
    expect(gm.locator(".fighter-panel")).to_be_focused()
    all_is_in_view(gm)
    gm.keyboard.press("Escape")
    expect(gm.locator("#plans")).to_be_visible()

    # With no dice rolled, nothing collides by chance.
    party = ids(gm, "#fighters-party > li")
    foes = ids(gm, "#fighters-foes > li")
    for pc in party:
        post("approach", this_round(), pc, approach="hold")
    post("play_defaults", this_round())
    expect(gm.locator("#next-beat")).to_contain_text("Next: ")
    all_is_in_view(gm)
    gm.evaluate("taps = 0")
    tap(gm, "Play out the round")
    expect(button(gm, "Next round")).to_be_visible()
    all_is_in_view(gm)
    tap(gm, "Next round")
    expect(button(gm, "Roll for those waiting")).to_be_visible()
    assert gm.evaluate("taps") == 2

    for pc in party:
        post("approach", this_round(), pc, approach="hold")
    post("play_defaults", this_round())
    gm.get_by_role("switch", name="Don’t ask").uncheck()
    gm.reload()
    expect(gm.locator("#live[data-connected]")).to_be_visible()
    expect(gm.get_by_role("switch", name="Don’t ask")).not_to_be_checked()
    gm.get_by_role("switch", name="Don’t ask").check()
    row = gm.locator(".coming-set").first
    row.locator(".deed a").click()
    row.get_by_label("Use of").select_option("dodge")
    expect(row.locator(".deed")).to_contain_text("dodges")
    owner = row.locator(".owner").get_attribute("href").split("=")[1]
    post("correct_set", this_round(), owner, ids(gm, ".coming-set")[0], dice="1/1")
    expect(gm.locator(".prompt")).to_contain_text("collides")
    all_is_in_view(gm, ".prompt")
    expect(button(gm, "Play out the round")).to_be_enabled()
    gm.keyboard.press("r")  # though the switch shows D's button
    expect(gm.locator("#gm-battle")).to_contain_text("collides, and loses 3 HP")

    for foe in foes:
        post("set_points", foe, threshold="hp", points=0)
    expect(gm.locator(".fighter.down")).to_have_count(len(foes))
    all_is_in_view(gm, "#decided")


def test_a_double_tap_ends_neither_the_fight_nor_the_scene(room):
    gm = room.gm
    gm.set_viewport_size(SMALL_LAPTOP)
    room.open_table()
    go(gm, "Play")
    tap(gm, "Start Battle")
    open_drawer(gm, "Script")
    expect(gm.locator("#drawer")).to_contain_text("Prepared for this scene")
    tap_twice(gm.locator("#drawer-close"), apart=300)
    expect(gm.locator("#drawer")).to_have_count(0)
    tap_twice(button(gm, "End Battle"), apart=900)
    expect(button(gm, "End scene")).to_be_visible()
    expect(gm.locator("#undo")).to_contain_text("The Battle")
