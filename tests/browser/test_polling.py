"""A page that gets no stream polls, and goes back to its stream when it can."""

from playwright.sync_api import expect

from tests.browser.room import expect_hp, go, select, tap
from tests.browser.tunnel import EVERYTHING, Tunnel
from tests.visitor import Visitor

NOTE_REQUESTS = """asked = { polls: 0, streams: 0, polledAt: Date.now() };
const usualFetch = fetch;
fetch = (address, options) => {
  if (options?.headers?.["Live-Stamp"]) {
    asked.polls += 1;
    asked.polledAt = Date.now();
  }
  return usualFetch(address, options);
};
EventSource = class extends EventSource {
  constructor(address) { super(address); asked.streams += 1; asked.stream = this; }
};"""


def noting(context):
    context.add_init_script(f"{{{NOTE_REQUESTS}}}")


def wait_until(page, condition):
    """The policy forbids the eval that Playwright's own waiting needs."""
    for _ in range(600):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"Never {condition}")


def test_through_a_tunnel_that_holds_events_back_pages_poll_until_it_stops(room):
    gm = room.gm
    gm.on("dialog", lambda dialog: dialog.accept())
    room.open_table()
    with Tunnel(room.server, EVERYTHING) as holding, Tunnel(room.server, 4096) as bursting:
        phone = room.phone("Ana", "Oona", via=holding, older=noting)
        tv = room.tv(via=bursting)
        go(gm, "Play")
        select(gm, "Oona")
        for left in ("10", "9", "8"):
            tap(gm, "Oona: 1 HP less")
            for page in (phone, tv):
                expect_hp(page, "Oona", left)
                expect(page.locator("#out-of-touch")).to_be_hidden()

        go(phone, "World")
        assert phone.evaluate("asked.polls") > 0  # a new page does not wait to find out again
        phone.locator(".pick.tag").nth(1).click()
        tag = phone.locator("[name=tag]:checked").input_value()
        expect(phone.locator("[name=tag][checked]")).to_have_value(tag)

        holding.block = 1
        go(phone, "Sheet")
        wait_until(phone, "sessionStorage.countupHeldBack === 'false'")
        wait_until(phone, "Date.now() - asked.polledAt > 2500")
        polls = phone.evaluate("asked.polls")
        tap(gm, "Oona: 1 HP less")
        expect(phone.locator(".amount b").first).to_have_text("7")
        assert phone.evaluate("asked.polls") == polls

        go(gm, "Table")
        tap(gm, "Remove TV")
        expect(tv.get_by_role("heading", name="Pair this screen")).to_be_visible()


def test_a_seat_with_no_stream_to_spare_polls_and_asks_ever_more_rarely(room):
    gm = room.gm
    room.open_table()
    phone = room.phone("Ana", "Oona", older=noting)
    play = phone.url
    phone.goto(room.server.url("/rules/", "table.test"))
    elsewhere = Visitor(
        room.server, {each["name"]: each["value"] for each in phone.context.cookies()}
    )
    path = "/" + play.split("/", 3)[3]
    forgotten = [elsewhere.get(path, Accept="text/event-stream") for _ in range(12)]
    assert [each.readline() for each in forgotten] == [b"event: frame\n"] * 12

    phone.goto(play)
    go(gm, "Play")
    select(gm, "Oona")
    tap(gm, "Oona: 1 HP less")
    expect_hp(phone, "Oona", 10)
    expect(phone.locator("#out-of-touch")).to_be_hidden()
    wait_until(phone, "asked.polls >= 7")
    assert phone.evaluate("asked.streams < asked.polls - 2")

    forgotten.pop().close()
    wait_until(phone, "Date.now() - asked.polledAt > 2500")
    tap(gm, "Oona: 1 HP less")
    expect_hp(phone, "Oona", 9)
    for each in forgotten:
        each.close()


def test_a_page_whose_polls_were_lost_catches_up_when_it_goes_back_to_its_stream(room):
    room.open_table()
    phone = room.phone("Ana", "Oona", older=noting)
    phone.evaluate("sessionStorage.countupHeldBack = true")
    phone.reload()
    phone.evaluate("void (fetch = () => Promise.reject())")
    expect(phone.locator("#out-of-touch")).to_be_visible()
    phone.evaluate("asked.stream.addEventListener('frame', () => (asked.dropped = true))")
    go(room.gm, "Play")
    select(room.gm, "Oona")
    tap(room.gm, "Oona: 1 HP less")
    wait_until(phone, "asked.dropped")
    for pause in (2100, 0):  # sooner than the server's own
        phone.evaluate("asked.stream.dispatchEvent(new Event('ping'))")
        phone.wait_for_timeout(pause)
    expect(phone.locator("#out-of-touch")).to_be_hidden()
    expect_hp(phone, "Oona", 10)
