"""A round on a phone: its taps, its sizes, and what moves or buzzes only once."""

from playwright.sync_api import expect

from tests.browser.room import PHONE, button, go, play_out, scrolls_sideways, tap

WATCH = """
  localStorage.countupHasRolled = "yes";
  buzzes = 0;
  navigator.vibrate = () => buzzes++;
  tumbles = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    if (this.closest("[data-tumble]")) {
      animation.playbackRate = 0.001; // so that it is still going when the tap comes
      tumbles.push(animation);
    }
    return animation;
  };
"""
CUT_OR_SPLIT = """() => {
  const faults = [];
  const page = document.getElementById("player-battle");
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest(".unseen, select")) continue;
    for (const word of text.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [first, ...more] = range.getClientRects();
      const control = holder.closest("button, summary, .long-menu");
      const edge = Math.min(innerWidth, (control?.getBoundingClientRect().right ?? Infinity) + 2);
      if (more.length || first.right > edge) faults.push(word[0]);
    }
  }
  for (const menu of document.querySelectorAll("#player-battle select")) {
    if (getComputedStyle(menu).opacity !== "0") faults.push(`${menu.name} cannot wrap`);
  }
  return faults;
}"""


def cut_or_split(phone):
    """At 320 px, with text twice the size and every fold open."""
    phone.set_viewport_size({"width": 320, "height": 640})
    phone.evaluate(
        """document.documentElement.style.fontSize = "200%";
        shut = document.querySelectorAll("#player-battle details:not([open])");
        shut.forEach((fold) => (fold.open = true))"""
    )
    faults = phone.evaluate(CUT_OR_SPLIT) + (["sideways"] if scrolls_sideways(phone) else [])
    phone.evaluate(
        """document.documentElement.style.fontSize = "";
        shut.forEach((fold) => (fold.open = false))"""
    )
    phone.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    phone.evaluate("scrollTo(0, 0)")
    return faults


def test_a_round_is_two_taps_that_nothing_delays_and_nothing_is_cut(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Isolt", older=lambda context: context.add_init_script(WATCH))
    go(gm, "Play")
    tap(gm, "Start Battle")
    expect(button(phone, "Roll", exact=True)).to_be_in_viewport(ratio=1)
    assert cut_or_split(phone) == []
    phone.get_by_text("I rolled real dice").click()
    for name in ("d6 showing 1", "d10 showing 10", "Use these dice"):
        expect(button(phone, name, exact=True)).to_be_in_viewport(ratio=1)
    phone.get_by_text("Let Countup roll instead").click()

    phone.evaluate("scrollTo(0, 0); taps = 0")
    tap(phone, "Roll")
    ready = phone.locator("#dock-ready .primary")
    expect(ready).to_be_in_viewport(ratio=1)
    expect(ready).not_to_have_attribute("aria-disabled", "true")
    assert phone.evaluate("tumbles.length && tumbles.every((it) => it.playState === 'running')")
    ready.click()
    expect(button(phone, "Think again")).to_be_visible()
    assert phone.evaluate("[taps, scrollY]") == [2, 0]
    assert phone.evaluate("tumbles.every((it) => it.playState === 'finished')")

    phone.reload()
    expect(phone.locator("#live[data-connected]")).to_be_visible()
    tap(phone, "Think again")
    expect(ready).to_be_visible()
    assert phone.evaluate("tumbles.length") == 0
    assert cut_or_split(phone) == []

    gm.locator("[aria-keyshortcuts~=d]:enabled").click()
    expect(phone.locator(".count-strip")).to_be_visible()
    assert cut_or_split(phone) == []
    play_out(gm)
    phone.wait_for_function("() => buzzes > 0")
    assert cut_or_split(phone) == []
    phone.reload()
    expect(phone.locator("#live[data-connected]")).to_be_visible()
    assert phone.evaluate("buzzes") == 0
