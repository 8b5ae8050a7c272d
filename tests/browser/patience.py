"""A test taps as a person would: again, if the button was held just as the tap came down.

Playwright waits until a control is not `aria-disabled`, and only then aims at it. In between, a
frame may slide it under the last tap's finger, where taps.js holds it.
"""

from playwright.sync_api import Locator

HELD = "The tap met a held control."
TAKEN = "The tap met no held control."
TELL_OF_HELD_TAPS = f"""addEventListener("click", ({{ target, isTrusted }}) => {{
  if (!isTrusted) return;
  const isHeld = target.closest("[aria-disabled]");
  if (isHeld) taps--;
  console.debug(isHeld ? "{HELD}" : "{TAKEN}");
}}, true)"""


def click_again_if_held(monkeypatch):
    """Double clicks and the bare mouse are left alone, so that they can try the guard."""
    click_once = Locator.click

    def click(control, **options):
        taps = []

        def hear(line):
            if line.text in (HELD, TAKEN):
                taps.append(line.text)

        control.page.on("console", hear)
        click_once(control, **options)
        control.page.remove_listener("console", hear)
        if taps[-1:] == [HELD]:  # Playwright itself taps again if it hit another control
            click_once(control, **options)

    monkeypatch.setattr(Locator, "click", click)
