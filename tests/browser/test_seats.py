"""What only a browser shows of seats, TVs, names and times."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.room import button, go, tap, unfold


def test_open_pages_follow_a_rename_and_a_tv_follows_its_campaigns(room):
    gm = room.gm
    gm.on("dialog", lambda dialog: dialog.accept())
    room.open_table("First")
    phone, tv = room.phone("Ana"), room.tv()
    gm.get_by_label("Campaign name").fill("The long road")
    tap(gm, "Rename")
    expect(phone.locator(".brand")).to_have_text("The long road")
    expect(phone).to_have_title("Play · The long road · Countup")

    screen = tv.url
    tap(gm, "Put the campaign away")
    expect(tv.get_by_text("The long road is put away")).to_be_visible()
    tv.goto(screen, wait_until="commit")
    expect(tv.get_by_text("The long road is put away")).to_be_visible()
    button(gm, "Bring back The long road").click()
    expect(tv.get_by_role("heading", name="The long road")).to_be_visible()

    gm.locator(".brand").click()
    room.open_table("Second")
    tv.get_by_role("link", name="Pair with another campaign").click()
    gm.get_by_label("The TV’s code").fill(tv.locator(".code").inner_text())
    tap(gm, "Pair the TV")
    expect(tv.get_by_role("heading", name="Second")).to_be_visible()

    devtools = gm.context.new_cdp_session(gm)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    gm.locator(".brand").click()
    time = gm.locator("time").first
    there = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=9)
    expect(time).to_contain_text(f" {there.hour % 12 or 12}:{there:%M}")


def test_a_forecast_goes_on_after_a_spell_offline(room):
    gm = room.gm
    room.open_table()
    go(gm, "Play")
    unfold(gm, "Start another way")
    gm.route("**/forecast/more/", lambda route: route.abort())
    gm.get_by_role("link", name="Forecast").click()
    expect(gm.get_by_text("It goes on as soon as the server answers")).to_be_visible()
    played = gm.locator(".runs label").inner_text()
    gm.unroute("**/forecast/more/")
    expect(gm.get_by_text(played)).to_be_hidden()
    expect(gm.locator(".toast.error")).to_be_hidden()
