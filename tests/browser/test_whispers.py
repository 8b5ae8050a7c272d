from playwright.sync_api import expect

from tests.browser.room import button, go, tap


def test_a_whisper_finds_a_player_in_an_editor_and_is_seen_and_answered(room):
    room.open_table()
    gm, isolt = room.gm, room.phone("Ana", "Isolt")
    isolt.goto(isolt.url + "notes/new/")
    isolt.get_by_label("Title").fill("My suspicions")
    go(gm, "Play")

    button(gm, "Whisper to Isolt").click()
    gm.keyboard.type("That is your father’s sabre.")
    gm.keyboard.press("Enter")
    expect(isolt.locator(".whisper")).to_contain_text("That is your father’s sabre.")
    expect(button(gm, "Whisper to Isolt. Your last was seen")).to_be_visible()
    expect(gm.locator("#jot-note")).to_be_checked()  # so that her next note is not whispered

    isolt.get_by_text("Reply", exact=True).click()
    isolt.keyboard.type("I say nothing.")
    tap(isolt, "Send")
    expect(gm.locator(".whisper")).to_contain_text("I say nothing.")
    expect(isolt.locator(".whisper")).to_have_count(0)
    expect(isolt.get_by_label("Title")).to_have_value("My suspicions")
