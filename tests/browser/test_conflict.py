"""A fight and an argument at once, in which nothing goes to plan."""

from playwright.sync_api import expect

from tests.browser.room import (
    button,
    close_drawer,
    go,
    hp,
    key_in,
    member,
    open_drawer,
    overhear,
    play_out,
    scrolls_sideways,
    select,
    start_count,
    tap,
    unfold,
)

SECRETS = ("Sniper", "Morwen")


def declare(page, approach, target):
    page.get_by_label("This round").select_option(approach)
    expect(page.locator(f"[name=approach] [value={approach}][selected]")).to_be_attached()
    button(page.locator("[id^=aim-]"), target).click()
    expect(page.locator("[id^=aim-] [aria-pressed=true]")).to_contain_text(target)


def hold_back(gm, name):
    select(gm, name)
    gm.get_by_label("This round").select_option("hold")
    expect(gm.locator(".approaches [aria-pressed=true]")).to_contain_text("Hold back")


def ready(phone, d6s, d10s):
    key_in(phone, d6s, d10s)
    tap(phone, "Ready")


def set_the_scene(gm):
    """Isolt and Keth face Varr, on The Unreliable, while a sniper lies hidden."""
    for name in ("Bram", "Oona", "Raider 1", "Raider 2", "Raider 3", "Raider 4", "Marsh hound"):
        tap(select(gm, name), "Remove from scene")
        expect(member(gm, name)).to_have_count(0)
    open_drawer(gm, "Bring someone in")
    gm.get_by_label("How many extras").fill("1")
    gm.get_by_label("What one of them is called").fill("Sniper")
    gm.locator("#extras-hidden").check()
    tap(gm, "Add the extras")
    close_drawer(gm)
    expect(button(gm, "Reveal Sniper 1")).to_be_visible()
    tap(gm, "Start Battle")


def test_three_rounds_of_blows_and_words_with_a_sniper_a_stranger_and_a_consequence(room):
    gm = room.gm
    room.open_table()
    tv, isolt, keth = (
        room.tv((1280, 720)),
        room.phone("First", "Isolt"),
        room.phone("Second", "Keth"),
    )
    overheard = overhear(tv, isolt, keth)
    go(gm, "People")
    gm.get_by_role("link", name="New GMC").click()
    gm.get_by_label("Name", exact=True).fill("Morwen")
    tap(gm, "Save")
    go(gm, "Play")
    set_the_scene(gm)

    # Round 1: Varr argues with Keth, whose memory the GM accepts, and Isolt swings at him.
    select(gm, "Captain Varr")
    declare(gm, "argue", "Keth")
    select(gm, "Sniper 1")
    declare(gm, "archery", "Isolt")
    declare(keth, "argue", "Captain Varr")
    ready(keth, [3, 4, 5], [6, 8])
    ready(isolt, [1, 1, 1, 1, 1, 4], [2, 9])
    expect(gm.locator("#banner")).to_contain_text("Everyone has chosen")
    resolve(gm, until=gm.get_by_text("Does a memory of Keth tell against Captain Varr?"))
    gm.get_by_label("The forged seal").check()
    resolve(gm, until=button(gm, "Next round"))
    expect(member(tv, "Keth").locator(".vitals:not([hidden]) .skep b")).to_have_text("8")
    expect(member(tv, "Captain Varr").locator(".vitals:not([hidden])")).to_contain_text("Wavering")
    expect(hp(gm, "Captain Varr")).to_have_text("15")

    # Round 2: a stranger walks in after the first beat, and Keth wins Varr over.
    tap(gm, "Next round")
    hold_back(gm, "Sniper 1")
    ready(keth, [1, 1, 2], [2, 9])
    unfold(isolt, "Love or Hate?")
    button(isolt, "Decline Hate’s").click()  # with its die, each set would go against Varr
    expect(isolt.locator(".pool")).to_have_text("5d6 / 2d10")
    key_in(isolt, [1, 1, 1, 1, 1], [8, 10])
    unfold(isolt, "Other uses and targets")
    isolt.get_by_label("Use of 1/10").select_option("other")
    isolt.get_by_label("What 1/10 does").fill("Cut the wagon loose")
    isolt.get_by_label("What 1/10 does").press("Enter")
    expect(isolt.locator("[name=text][value='Cut the wagon loose']")).to_be_attached()
    tap(isolt, "Ready")
    expect(gm.locator("#next-beat").get_by_label("1/2")).to_be_visible()
    press(gm, "n")
    expect(member(tv, "Captain Varr")).to_contain_text("Won over")
    open_drawer(gm, "Bring someone in")
    gm.get_by_label("Who comes in").select_option(label="Morwen")
    gm.get_by_label("Under the alias").fill("Hooded figure")
    tap(gm, "Bring them in")
    expect(member(tv, "Hooded figure")).to_be_visible()
    close_drawer(gm)
    expect(gm.locator("#latecomers")).to_contain_text("Morwen")
    resolve(gm, until=gm.get_by_text("Captain Varr has no Skepticism left"))
    keth.get_by_label("The consequence").select_option(label="Sullen next scene")
    tap(keth, "Ask the GM")
    expect(gm.get_by_text("Keth chooses: Sullen next scene")).to_be_visible()
    tap(gm, "No consequence")
    expect(keth.get_by_label("The consequence")).to_have_count(0)
    expect(gm.get_by_text("Keth chooses: Sullen next scene")).to_be_hidden()  # Undo is up to date
    button(gm, "Undo").click()
    tap(gm, "Confirm")
    expect(tv.locator(".news")).to_have_text("Captain Varr: Sullen next scene")
    resolve(gm, until=button(gm, "Next round"))
    expect(tv.locator("#banner")).to_contain_text("Isolt tries: Cut the wagon loose")

    # Round 3: Varr yields, and Isolt turns on the stranger. The GM undoes her blow.
    tap(gm, "Next round")
    tap(select(gm, "Captain Varr"), "Yield")
    expect(member(tv, "Captain Varr")).to_contain_text("Yielded")
    hold_back(gm, "Morwen")
    hold_back(gm, "Sniper 1")
    expect(isolt.locator("[id^=aim-] [aria-pressed=true]")).to_have_text("Hooded figure")
    ready(isolt, [2, 6, 6, 6, 6], [1, 3])
    ready(keth, [6, 6, 6], [1, 1])
    resolve(gm, until=button(gm, "Next round"))
    expect(member(tv, "Hooded figure")).to_contain_text("Hurt")
    press(gm, "u")
    expect(hp(gm, "Morwen")).to_have_text("10")
    assert tv.evaluate("live.scrollHeight <= innerHeight")
    assert not any(map(scrolls_sideways, (isolt, keth)))

    heard = overheard()
    for section in ("Journal", "Sheet", "Table"):
        go(keth, section)
        heard += keth.content()
    assert [word for word in SECRETS if word in heard] == []

    tap(gm, "Reveal Sniper 1")
    tap(gm, "Unmask Morwen")
    for name in ("Sniper 1", "Morwen"):
        expect(member(tv, name)).to_be_visible()


def press(gm, key):
    expect(gm.locator(".dock [aria-disabled]")).to_have_count(0)
    gm.get_by_role("heading", level=1).click()
    gm.keyboard.press(key)


def resolve(gm, until):
    play_out(gm)
    expect(until).to_be_visible()


def test_the_tv_holds_sixty_without_scrolling(room):
    gm = room.gm
    room.open_table()
    tv = room.tv((1280, 720))
    go(gm, "Play")
    open_drawer(gm, "Bring someone in")
    gm.get_by_label("How many extras").fill("50")
    tap(gm, "Add the extras")

    def all_fit_with(part):
        expect(tv.locator(f"{part}:visible").first).to_be_visible()
        expect(tv.locator("[id^=member-]")).to_have_count(60)
        assert tv.evaluate("live.scrollHeight <= innerHeight && live.scrollWidth <= innerWidth")

    all_fit_with("#scene")
    tap(gm, "Start Battle")
    all_fit_with("#arena")
    start_count(gm)
    all_fit_with(".count-token")


def test_a_forecast_fills_in_and_leads_to_a_tuned_fight_that_can_be_undone(room):
    gm = room.gm
    room.open_table()
    go(gm, "Scenes")
    gm.get_by_role("link", name="Parley at the pans").click()
    gm.get_by_role("link", name="Forecast the fight").click()
    expect(gm.locator("#win")).to_contain_text("%")
    first = gm.get_by_role("progressbar").get_attribute("value")
    expect(gm.locator(f"#runs[value='{first}']")).to_have_count(0)
    expect(gm.locator(".falls svg")).to_have_count(4)

    gm.get_by_role("link", name="Tune this fight").click()
    expect(gm.locator("#live[data-connected]")).to_be_visible()
    gm.get_by_label("Easy").check()
    gm.get_by_label("About how many rounds?").clear()
    tap(gm, "Find three fights")
    expect(gm.get_by_role("progressbar")).to_be_visible()
    expect(gm.get_by_role("heading", name="An easy fight")).to_be_focused(timeout=60_000)
    tap(gm, "Pin offer 2")
    expect(gm.locator(".offer.chosen")).to_contain_text("Offer 2")
    expect(button(gm, "Pin offer 1")).to_be_disabled()
    gm.locator("#undo").click()
    expect(button(gm, "Pin offer 1")).to_be_enabled()
