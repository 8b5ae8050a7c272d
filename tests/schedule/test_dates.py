"""Setting the next game's date, and answering it."""

from datetime import UTC, date, datetime, timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from archives.importing import import_campaign
from scenes.models import Absence, GameSession, Scene
from tests.archives.trips import exported
from tests.schedule.dates import date_form, day_in, post_date, reply, set_date
from tests.table import Person, text_of
from tests.world.pages import second_gm


def absent(session):
    return [each.character.name for each in Absence.objects.filter(session=session)]


def test_a_time_is_stored_as_the_moment_that_it_is_in_the_gms_zone(either):
    day = date(timezone.now().year + 1, 7, 1)
    session = set_date(either.gm, day=day, teaser="<b>Who</b> rang?")
    assert session.starts_at == datetime(day.year, 7, 1, 17, tzinfo=UTC)
    page = either.ana.get("campaign_home").text
    assert f'data-when="{day}T17:00:00+00:00"' in page
    assert "19:00 CEST" in page
    assert "&lt;b&gt;Who&lt;/b&gt; rang?" in page


def last_sunday_of_march():
    end = date(timezone.now().year + 1, 3, 31)
    return end - timedelta(days=(end.weekday() + 1) % 7)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (lambda: {"day": day_in(-3)}, "would be over already"),
        (lambda: {"day": "9999-01-01"}, "within the next 5 years"),
        (lambda: {"day": "1/2/2031"}, "Give the day as"),
        (lambda: {"day": last_sunday_of_march(), "time": "02:30"}, "The clocks go forward"),
        (lambda: {"time_zone": "Mars/Olympus"}, "Choose a time zone"),
        (lambda: {"teaser": "It is %%Varr%%"}, "keeps no %%secret%%"),
    ],
)
def test_a_bad_date_is_refused_by_its_cause_and_the_teaser_is_kept(table, changes, cause):
    form = date_form(table.gm, **{"teaser": "Who rang?"} | changes())
    response = post_date(table.gm, form)
    assert cause in text_of(response)
    assert form["teaser"] in text_of(response)
    assert not GameSession.objects.filter(starts_at__isnull=False).exists()


def test_during_a_game_session_the_date_is_for_the_one_after_it(table):
    playing = table.scene("The ford", start=True).session
    dated = set_date(table.gm)
    assert (playing.number, dated.number) == (1, 2)
    table.gm.does("end_session", playing, xp=0)
    assert GameSession.objects.count() == 2
    assert table.ana.get("campaign_home").context["game"].session == dated.pk


def test_the_form_suggests_the_same_evening_of_the_next_week(table):
    session = set_date(table.gm, days=1, time="20:15", hours=4)
    GameSession.objects.update(starts_at=session.starts_at - timedelta(weeks=2), time_zone="UTC")
    initial = table.gm.get("schedule_game").context["form"].initial
    assert (initial["day"], initial["hours"]) == (day_in(1), 4)


def test_those_whose_last_answer_was_no_are_absent_when_play_begins(either):
    either.pc("Ash", either.ana)
    session = set_date(either.gm)
    reply(either.ana, session, "no")
    reply(either.ben, session, "maybe")
    assert "Ben may come. Ana can’t." in either.screen.reads("screen")
    reply(either.ana, session, "yes")
    reply(either.ben, session, "no")
    either.pc("Bree", either.ben)
    either.scene("The ford", start=True)
    party = either.gm.get("wrap_up", session).context["party"]
    assert [(pc.name, was_there) for pc, was_there in party] == [("Ash", True), ("Bree", False)]
    assert absent(session) == ["Bree"]
    either.gm.does("undo", either.last_entry)
    assert absent(session) == []


def test_an_answer_leaves_the_gms_own_marks_alone(table):
    ash, _ = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    session = set_date(table.gm)
    table.gm.does("mark_absent", ash, on="on")
    reply(table.ana, session, "maybe")
    table.scene("The ford", start=True)
    reply(table.ben, session, "no")
    table.gm.does("improvise_next", Scene.objects.get())
    assert absent(session) == ["Ash"]


def test_a_no_to_a_day_that_has_gone_by_makes_nobody_absent(table, monkeypatch):
    table.pc("Ash", table.ana)
    session = set_date(table.gm)
    reply(table.ana, session, "no")
    monkeypatch.setattr(timezone, "now", lambda: session.starts_at + timedelta(days=2))
    table.scene("The ford", start=True)
    assert absent(session) == []


def test_answers_hold_for_another_hour_but_not_for_another_day_until_that_is_undone(table):
    session = set_date(table.gm)
    reply(table.ana, session, "no")
    set_date(table.gm, time="20:00")
    assert "Ana can’t." in table.gm.reads("campaign_home")
    set_date(table.gm, days=9)
    assert "all are asked again" in table.gm.reads("campaign_home")
    assert "Nobody has answered" in table.gm.reads("campaign_home")
    reply(table.ana, session, "yes")
    table.gm.does("undo", table.last_entry)
    assert "Ana can’t." in table.gm.reads("campaign_home")


def test_playing_ahead_of_its_date_makes_the_next_game_the_one_after(table):
    early = set_date(table.gm, days=1)
    table.scene("The ford", start=True)
    assert post_date(table.gm, date_form(table.gm)).status_code == 302
    table.gm.does("end_session", early, xp=0)
    assert table.ana.get("campaign_home").context["game"].name == "Game session 2"


def test_an_answer_to_a_date_that_has_moved_is_refused(table):
    session = set_date(table.gm)
    seen = session.starts_at.isoformat()
    set_date(table.gm, days=9)
    assert "has changed" in table.ana.is_refused("reply_to_date", session, answer="yes", seen=seen)


def test_a_second_gms_date_is_not_overwritten_unseen(table):
    mine = date_form(table.gm, days=9)
    theirs = set_date(second_gm(table))
    response = post_date(table.gm, mine)
    assert "Someone has changed it to" in text_of(response)
    assert GameSession.objects.get().starts_at == theirs.starts_at
    again = mine | {"seen": response.context["form"]["seen"].value()}
    assert post_date(table.gm, again).status_code == 302


def test_a_game_is_called_off_and_undo_brings_it_back(table):
    session = set_date(table.gm, teaser="Who rang?")
    reply(table.ana, session, "yes")
    table.gm.does("clear_game_date", session)
    assert "No date is set yet" in table.ana.reads("campaign_home")
    table.gm.does("undo", table.last_entry)
    assert "Ana is coming. Who rang?" in table.ana.reads("campaign_home")


def test_a_date_that_has_passed_is_not_the_next_game(table):
    set_date(table.gm)
    GameSession.objects.update(starts_at=timezone.now() - timedelta(hours=4))
    assert "No date is set yet" in table.ana.reads("campaign_home")


def test_the_date_and_the_answers_travel_in_an_archive(table):
    reply(table.ana, set_date(table.gm, teaser="Who rang?"), "yes")
    user = table.gm.seat.user
    copy = import_campaign(user, BytesIO(exported(table.campaign)))
    assert "Ana is coming. Who rang?" in Person(copy, user).reads("campaign_home")
