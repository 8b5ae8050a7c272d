from playwright.sync_api import expect

from tests.browser.room import go, tap, unfold

FITS = """() => {
  const page = document.documentElement;
  return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
}"""


def test_a_scene_fits_a_small_laptop_and_the_gm_picks_who_fights_in_one_step(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    gm.set_viewport_size({"width": 1366, "height": 768})
    assert gm.evaluate(FITS)

    gm.get_by_role("link", name="Raider 1").click()
    expect(gm.locator("#drawer")).to_contain_text("Remove from scene")
    assert gm.evaluate(FITS)
    for part in ("#undo", "#start-battle", "#party-cards"):
        expect(gm.locator(part)).to_be_in_viewport(ratio=1)

    unfold(gm, "Start another way")
    tap(gm, "All stay out")
    gm.get_by_role("group", name="Marsh hound").get_by_label("Foe").check()
    tap(gm, "Battle")
    expect(gm.locator("#fight-right")).to_contain_text("Marsh hound")
    expect(gm.locator("#fight-right .avatar.foes")).to_have_count(1)
