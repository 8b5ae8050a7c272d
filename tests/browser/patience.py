"""A test taps as a person would: again, if the button was held just as the tap came down.

Playwright waits until a control is not `aria-disabled`, and only then aims at it. In between, a
frame may slide it under the last tap's finger, where taps.js holds it.

Playwright is also quicker than a person to use the page that a tap leads to, so a tap ends only
once that page has its styles and has run its scripts.
"""

from playwright.sync_api import Error, Locator

HELD = "The tap met a held control."
TAKEN = "The tap met no held control."
TELL_OF_HELD_TAPS = f"""addEventListener("click", ({{ target, isTrusted }}) => {{
  if (!isTrusted) return;
  const isHeld = target.closest("[aria-disabled]");
  if (isHeld) taps--;
  console.debug(isHeld ? "{HELD}" : "{TAKEN}");
}}, true)"""


def _again_if_held(tap_once):
    def tap(control, **options):
        taps = []

        def hear(line):
            if line.text in (HELD, TAKEN):
                taps.append(line.text)

        control.page.on("console", hear)
        try:
            tap_once(control, **options)
        except Error:  # as for a box that did not change
            if taps[-1:] != [HELD]:
                raise
        finally:
            control.page.remove_listener("console", hear)
        if taps[-1:] == [HELD]:  # Playwright itself taps again if it hit another control
            tap_once(control, **options)
        control.page.wait_for_load_state("domcontentloaded")

    return tap


def tap_again_if_held(monkeypatch):
    """Double clicks and the bare mouse are left alone, so that they can try the guard."""
    for name in ("click", "check", "uncheck"):
        monkeypatch.setattr(Locator, name, _again_if_held(getattr(Locator, name)))
