"""The names that "[[" offers, for someone who types faster than the server answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import go


@pytest.fixture
def text(room):
    """A new note's text, with the list open on every name."""
    room.open_table()
    go(room.gm, "Notes")
    room.gm.get_by_role("link", name="New note").click()
    room.gm.wait_for_url("**/notes/new/")
    box = room.gm.get_by_label("Text", exact=True)
    box.press_sequentially("Ask [[")
    expect(room.gm.get_by_role("option").first).to_be_visible()
    assert "Oona" not in room.gm.get_by_role("option").first.inner_text()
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


def test_a_late_name_leaves_alone_what_was_typed_in_its_place(room, text):
    release = hold_answers(room.gm)
    text.press_sequentially("oon\n")
    text.fill("Ask nobody")
    release()
    expect(text).to_have_value("Ask nobody")


def test_a_name_picked_with_the_arrows_is_the_one_linked(room, text):
    second = room.gm.get_by_role("option").nth(1).get_attribute("data-name")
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
