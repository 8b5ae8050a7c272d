import random

import pytest

from rules import story_dates
from rules.calendar import Calendar, Month
from rules.clock import DAY, START
from scenes.models import Scene
from tests.table import text_of
from tests.world.pages import fresh, many, page, shown

MONTHS = (Month("Thaw", 30), Month("Frost", 20))


def days(person, **query):
    found = person.get("timeline", **query).context["timeline"].days
    return [(day.year, day.name, [entry.title for entry in day.entries]) for day in found]


def set_calendar(table, months="Thaw 30\nFrost 20", this_year=412):
    table.gm.does("set_calendar", months=months, this_year=this_year)


def test_pages_and_scenes_stand_in_order_around_now(either):
    set_calendar(either)
    shown(either, "The king dies", "event", day=3, month=1, year=398)
    page(either, "The plot", "event", day=3, month=1, year=411)
    shown(either, "The fair", "event", day=2, month=0)
    either.scene("The ford", start=True)
    either.scene("The ambush")
    known = [
        ("398", "3rd of Frost", ["The king dies"]),
        ("412", "1st of Thaw", ["The ford", "Now"]),
        ("412", "2nd of Thaw", ["The fair"]),
    ]
    assert days(either.ana) == known
    assert days(either.gm) == [known[0], ("411", "3rd of Frost", ["The plot"]), *known[1:]]


def test_a_scene_is_dated_when_it_starts_and_undo_takes_the_date_away(table):
    scene = table.scene("The ford", start=True)
    assert Scene.objects.get().dated == START
    table.gm.does("undo", table.last_entry)
    assert Scene.objects.get(pk=scene.pk).dated is None


def test_scenes_from_before_dates_were_kept_appear_in_order(table):
    for title in ("First", "Second"):
        table.gm.does("end_scene", table.scene(title, start=True))
    Scene.objects.update(dated=None)
    undated = table.ana.get("timeline").context["timeline"].undated
    assert [entry.title for entry in undated] == ["First", "Second"]


def test_a_scene_does_not_name_a_secret_place(table):
    table.scene("The ford", start=True)
    Scene.objects.update(place=page(table, "Lair", "place"))
    assert "Lair" in table.gm.reads("timeline").partition("The ford")[2]
    assert "Lair" not in table.ana.get("timeline").text


def test_it_opens_at_now_or_at_the_page_that_led_there(table):
    old = many(table, 100, dated=-DAY)
    assert days(table.gm)[-1] == ("", "Day 1", ["Now"])
    table.scene("The ford", start=True)
    assert days(table.gm, at=old[0].pk) == [
        ("", "1 day before Day 1", [it.title for it in old[:40]])
    ]


def test_a_changed_calendar_renames_dates_and_an_open_editor_does_not_move_them(table):
    set_calendar(table)
    event = page(table, "The fair", "event", day=20, month=1, year=411)
    form = table.gm.form("edit_note", event)
    set_calendar(table, "Long 7", this_year="")
    assert table.gm.post("edit_note", event, **form | {"text": "Rain"}).status_code == 302
    assert fresh(event).dated == -DAY
    assert "7th of Long, year 0" in table.gm.reads("note", event)
    set_calendar(table, "", this_year="")
    assert days(table.gm)[0] == ("", "1 day before Day 1", ["The fair"])
    table.gm.saves("edit_note", event, day="")
    assert fresh(event).dated is None


@pytest.mark.parametrize(
    ("date", "refusal"),
    [
        ({"day": 21, "month": 1}, "Frost has 20 days."),
        ({"day": 0, "month": 1}, "A month starts with day 1."),
        ({"day": 1, "month": 2}, "Choose one of the calendar’s months."),
        ({"day": 1, "month": 0, "year": -(10**20)}, "A date must be within"),
        ({"day": "", "month": 0, "year": 400}, "Give the day too"),
    ],
)
def test_a_date_that_the_calendar_lacks_is_refused(table, date, refusal):
    set_calendar(table)
    assert refusal in text_of(table.gm.post("new_note", title="The fair", **date))


@pytest.mark.parametrize("calendar", [Calendar(), Calendar(MONTHS), Calendar(MONTHS, 412)])
def test_every_date_reads_back_as_its_own_day(calendar):
    for day in [-1, 0, 1, *random.Random(1).sample(range(-90_000, 90_000), 200)]:
        date = story_dates.date_of(calendar, day * DAY + 5)
        assert story_dates.moment_of(calendar, date, now=START) == day * DAY
