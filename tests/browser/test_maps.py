"""A GM pins a map by mouse and keyboard, while a player watches on a phone."""

from urllib.parse import urlsplit

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.room import button, overhear, tap

MAP = settings.ASSETS / "static" / "samples" / "map.png"


def pin(page, name):
    return page.locator(f'.pin[title="{name}"]')


def row(page, name):
    return page.locator("[data-pin]", has_text=name)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers):
    """Each finger goes from one point to another."""
    device = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": number, "x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_map_arrives_and_its_pins_change_under_a_players_eyes(room):
    gm = room.gm
    room.open_table("The coast")
    phone = room.phone("Ana")
    gm.goto(gm.url.replace("/table/", "/notes/new/"))
    gm.get_by_label("Title").fill("Brinemarket")
    tap(gm, "Save")
    expect(gm.locator("#live[data-connected]")).to_be_visible()
    gm.evaluate("htmx.ajax('POST', 'share/', { values: { audience: 'everyone' } })")
    phone.goto(room.server.url(urlsplit(gm.url).path, "table.test"))
    expect(phone.locator("#live[data-connected]")).to_be_visible()
    assert phone.evaluate("typeof L") == "undefined"
    heard = overhear(phone)

    tap(gm, "Add a map")
    gm.locator("dialog.picker [type=file]").set_input_files(MAP)
    expect(phone.locator(".map-canvas.ready")).to_be_visible()

    button(gm, "Add a pin").press("Enter")
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        gm.keyboard.press(key)
    gm.get_by_label("A page, a person or a new name").fill("Smugglers")
    gm.get_by_role("checkbox", name="Secret").check()
    tap(gm, "Only a label")
    expect(pin(gm, "Smugglers")).to_be_visible()
    tap(gm, "Place the party")
    gm.locator(".map-canvas").click(position={"x": 250, "y": 260})
    expect(pin(phone, "The party")).to_be_attached()
    assert "Smugglers" not in heard()

    picture = phone.locator(".leaflet-image-layer")
    whole = picture.bounding_box()["width"]
    x, y = middle(phone.locator(".map-canvas"))
    swipe(phone, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    phone.wait_for_function(
        "(whole) => document.querySelector('.leaflet-image-layer').offsetWidth > 1.5 * whole",
        arg=whole,
    )
    view = picture.get_attribute("style")

    # A frame comes in the middle of a drag, and the marker stays under the mouse.
    was = row(gm, "The party").get_attribute("data-x")
    x, y = middle(pin(gm, "The party"))
    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x + 60, y - 30, steps=4)
    row(gm, "Smugglers").locator(".reveals").dispatch_event("click")
    expect(pin(gm, "Smugglers").locator(".is-secret")).to_have_count(0)
    assert abs(middle(pin(gm, "The party"))[0] - (x + 60)) < 2
    gm.mouse.up()
    expect(pin(phone, "Smugglers")).to_be_attached()
    expect(row(phone, "The party")).not_to_have_attribute("data-x", was)
    assert picture.get_attribute("style") == view

    gm.locator("#undo", has_text="The party” is moved").click()
    expect(row(phone, "The party")).to_have_attribute("data-x", was)

    phone.set_viewport_size({"width": 360, "height": 520})
    phone.evaluate("scrollTo(0, 0)")
    top = phone.locator(".map-canvas").bounding_box()["y"]
    swipe(phone, ((330, top + 70), (330, top - 40)))
    phone.wait_for_function("() => scrollY > 0")
