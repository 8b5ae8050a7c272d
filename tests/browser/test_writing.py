"""The editor's tools, pasted pictures and the cards of links."""

import base64

from playwright.sync_api import expect

from tests.browser.room import button, go, tap
from tests.pictures.files import png

PASTE = """(textarea, [name, data]) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt())], name));
  textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""

DROP_ON_LINE_2 = """(textarea, [name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt())], name));
  const { left, top } = textarea.getBoundingClientRect();
  const { paddingTop, lineHeight } = getComputedStyle(textarea);
  const clientY = top + parseFloat(paddingTop) + 1.5 * parseFloat(lineHeight);
  const where = { clientX: left + 50, clientY, bubbles: true, cancelable: true };
  textarea.dispatchEvent(new DragEvent("drop", { dataTransfer, ...where }));
}"""


def paste(text, name, data):
    text.evaluate(PASTE, [name, base64.b64encode(data).decode()])


def test_a_gm_writes_with_the_toolbar_and_a_pasted_picture(room):
    room.open_table("The salt road")
    gm = room.gm
    go(gm, "World")
    new_note = f"{gm.url}new/"
    gm.goto(new_note)
    gm.get_by_label("Title").fill("The inn")
    text = gm.locator("textarea[name=text]")
    text.fill("> [!secret]\n> Fleas.\n\nWarm beds.")
    held = []
    gm.route("**/upload/", lambda route: held.append(route))
    text.evaluate(DROP_ON_LINE_2, ["flea.png", base64.b64encode(png(size=(8, 8))).decode()])
    tap(gm, "Save")
    expect(gm.locator("#toasts")).to_contain_text("saved as soon as flea.png has arrived")
    held.pop().continue_()
    expect(gm.get_by_role("heading", name="The inn", level=1)).to_be_visible()
    expect(gm.locator("#live[data-connected] .prose .secret img")).to_be_visible()
    gm.goto(new_note)
    gm.get_by_label("Title").fill("The mill")

    text.press_sequentially("Ashes")
    for tool in ("Bold", "Italic", "Heading", "List", "Task", "Link", "Table", "Secret passage"):
        tap(gm, tool)
        expect(text).not_to_have_value("Ashes")
        text.press("Control+z")
        expect(text).to_have_value("Ashes")
        text.press("Control+End")
    text.press_sequentially(" by [[the i")
    expect(gm.get_by_role("option", name="The inn note")).to_be_visible()
    text.press("Enter")
    expect(text).to_have_value("Ashes by [[The inn]]")
    text.press("Control+z")
    expect(text).to_have_value("Ashes by [[the i")
    text.press("Control+Shift+z")

    paste(text, "mill.png", png())
    text.press("Control+Home")
    text.press("Control+/")
    text.press_sequentially("Ar")
    expect(gm.locator(".uploads")).to_contain_text("mill.png")
    held[0].continue_()
    expect(text).to_have_value("%%Ar%%Ashes by [[The inn]]![[mill.png]]")
    gm.unroute("**/upload/")
    text.press_sequentially("son")
    text.press("Control+End")
    paste(text, "notes.txt", b"words")
    expect(gm.get_by_role("alert")).to_contain_text("notes.txt: That file is damaged")
    expect(text).to_have_value("%%Arson%%Ashes by [[The inn]]![[mill.png]]")

    preview = gm.locator(".preview")
    button(gm, "As the players see it").click()
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 64)
    expect(preview).not_to_contain_text("Arson")
    tap(gm, "Preview")
    expect(preview).to_contain_text("Arson")
    preview.get_by_role("link", name="The inn").hover()
    expect(gm.get_by_role("tooltip")).to_contain_text("Warm beds.")
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("tooltip")).to_be_hidden()
