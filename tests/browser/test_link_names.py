"""The names that "[[" offers, for someone who types faster than the server answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.patience import tap_again_if_held
from tests.browser.room import LAPTOP, Room, tap
from tests.server import Server, copy_data


@pytest.fixture(scope="module")
def shared_room(browser, pristine_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("names") / "data"
    copy_data(pristine_folder, folder)
    with Server(folder) as server:
        room = Room(browser, server)
        room.open_table()
        yield room
        room.close()


@pytest.fixture
def room(shared_room, monkeypatch):
    """One server serves them all, and each has a new browser with no draft in it."""
    tap_again_if_held(monkeypatch)
    room = shared_room
    room.gm = room.same_person(room.gm, LAPTOP, "/c/1/notes/new/")
    yield room
    assert room.faults == []


@pytest.fixture
def text(room):
    """A new note's text, with the list open on every name."""
    box = room.gm.get_by_label("Text", exact=True)
    box.press_sequentially("Ask [[")
    expect(room.gm.get_by_role("listbox").get_by_role("option").first).to_be_visible()
    assert "Oona" not in room.gm.get_by_role("listbox").get_by_role("option").first.inner_text()
    return box


def hold_answers(page):
    """Gives a function that lets them all through, and returns once the page has read them."""
    page.evaluate(
        """() => {
          const usualFetch = fetch;
          const released = new Promise((resolve) => (window.release = resolve));
          window.answers = [];
          window.fetch = (address, options) => {
            if (!address.includes("/notes/names/")) return usualFetch(address, options);
            const names = released.then(() => usualFetch(address)).then((answer) => answer.json());
            answers.push(names);
            return Promise.resolve({ ok: true, json: () => names });
          };
        }"""
    )
    return lambda: page.evaluate(
        """async () => {
          release();
          await Promise.all(answers);
          await new Promise((resolve) => setTimeout(resolve));
        }"""
    )


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_a_key_pressed_ahead_of_the_list_links_what_was_typed(room, text, key):
    release = hold_answers(room.gm)
    text.press_sequentially("oon")
    text.press(key)
    release()
    room.gm.keyboard.type(" first")
    expect(text).to_have_value("Ask [[Oona]] first")


def test_she_can_write_on_while_the_name_is_awaited(room, text):
    release = hold_answers(room.gm)
    text.press_sequentially("oon\n about")
    release()
    room.gm.keyboard.type(" it")
    expect(text).to_have_value("Ask [[Oona]] about it")
    expect(room.gm.get_by_role("listbox")).to_be_hidden()


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_links_are_made_before_their_list_has_opened(room, text, key):
    text.fill("")
    release = hold_answers(room.gm)
    for words in ("Ask [[capt", " and [[oon"):
        room.gm.keyboard.type(words)
        room.gm.keyboard.press(key)
    room.gm.keyboard.type(" first")
    release()
    expect(text).to_have_value("Ask [[Captain Varr]] and [[Oona]] first")


def test_enter_after_a_name_that_nothing_has_still_breaks_the_line(room, text):
    release = hold_answers(room.gm)
    text.press_sequentially("zzzq\nNext")
    release()
    room.gm.keyboard.type(" day")
    expect(text).to_have_value("Ask [[zzzq\nNext day")


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.fulfill(status=500),
        lambda route: route.fulfill(body="<p>A tunnel’s own page"),
        lambda route: None,
    ],
    ids=["error", "not names", "silence"],
)
def test_a_text_is_saved_as_typed_when_no_names_come(room, text, fail):
    room.gm.route("**/notes/names/*", fail)
    text.press_sequentially("oon\nNext")
    room.gm.get_by_label("Title").fill("Leads")
    tap(room.gm, "Save")
    expect(room.gm.locator(".prose")).to_have_text("Ask [[oon Next")


def test_save_waits_for_the_name(room, text):
    hold_answers(room.gm)
    text.press_sequentially("oon\n")
    room.gm.get_by_label("Title").fill("Leads")
    tap(room.gm, "Save")
    room.gm.evaluate("release()")
    expect(room.gm.locator(".prose a")).to_have_text("Oona")


def test_a_late_name_leaves_alone_what_was_typed_in_its_place(room, text):
    release = hold_answers(room.gm)
    text.press_sequentially("oon\n")
    text.fill("Ask nobody")
    release()
    expect(text).to_have_value("Ask nobody")


def test_a_name_picked_with_the_arrows_is_the_one_linked(room, text):
    second = room.gm.get_by_role("listbox").get_by_role("option").nth(1).get_attribute("data-name")
    hold_answers(room.gm)
    text.press_sequentially("o")
    text.press("ArrowDown")
    text.press("Enter")
    expect(text).to_have_value(f"Ask [[{second}]]")


@pytest.mark.parametrize("leave", [lambda box: box.press("Escape"), lambda box: box.blur()])
def test_a_late_answer_does_not_open_a_closed_list(room, text, leave):
    release = hold_answers(room.gm)
    text.press_sequentially("oon")
    leave(text)
    release()
    assert room.gm.get_by_role("listbox").is_hidden()


def test_moving_the_caret_closes_the_list(room, text):
    text.press_sequentially("oon")
    expect(room.gm.get_by_role("listbox").get_by_role("option")).to_have_text(["Oona character"])
    text.press("ArrowLeft")
    expect(room.gm.get_by_role("listbox")).to_be_hidden()


def test_the_highlighted_name_is_kept_in_view(room, text):
    room.gm.set_viewport_size({"width": 360, "height": 500})
    text.fill("")
    text.fill("\n" * 12 + "[[")
    expect(room.gm.get_by_role("listbox")).to_be_visible()
    text.press("ArrowUp")
    expect(room.gm.get_by_role("listbox").get_by_role("option").last).to_be_in_viewport(ratio=0.9)
