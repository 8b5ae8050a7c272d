from playwright.sync_api import expect

from tests.browser.room import button, go, held_back, tap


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


def whisper(gm, name, words):
    button(gm, f"Whisper to {name}").click()
    gm.keyboard.type(words)
    gm.keyboard.press("Enter")


def test_an_answer_outlives_a_whisper_that_is_dismissed_elsewhere(room):
    room.open_table()
    gm, isolt = room.gm, room.phone("Ana", "Isolt")
    other_tab = isolt.context.new_page()
    other_tab.goto(isolt.url)
    go(gm, "Play")
    whisper(gm, "Isolt", "Do you follow him?")

    isolt.get_by_text("Reply", exact=True).click()
    isolt.keyboard.type("At a ")
    tap(other_tab, "Dismiss the whisper")
    expect(isolt.get_by_text("Your answer is not sent yet")).to_be_visible()
    isolt.keyboard.type("distance.")
    isolt.keyboard.press("Enter")
    expect(gm.locator(".whisper")).to_contain_text("At a distance.")
    expect(isolt.locator(".whisper")).to_have_count(0)


def test_words_for_the_box_never_play_the_round_and_are_never_lost(room):
    room.open_table()
    gm = room.gm
    go(gm, "Play")
    tap(gm, "Start Battle")
    rolls = button(gm, "Roll for those waiting")
    expect(rolls).to_be_enabled()

    gm.locator("label[for=jot-note]").click()
    with held_back(gm, "**/note-or-whisper/") as let_go:
        gm.keyboard.type("dread under")
        gm.keyboard.press("Enter")
    gm.keyboard.type("and the next")
    let_go()
    expect(gm.get_by_text("Noted for the recap.")).to_be_visible()
    expect(gm.locator("#jot-text")).to_have_value("and the next")

    gm.locator("h1").click()
    gm.keyboard.type("ad")
    expect(gm.get_by_text("D did nothing, as you seem to be typing.")).to_be_visible()
    expect(rolls).to_be_visible()

    gm.locator("#jot-text").press_sequentially(" day")
    typed = gm.locator("#jot-text").input_value()
    gm.reload()
    expect(gm.locator("#jot-text")).to_have_value(typed)
