"""A date as a file, and a seat's feed."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from accounts.models import User
from campaigns.models import Seat
from schedule.models import Feed
from tests.archives.trips import exported, members
from tests.schedule.dates import set_date
from tests.secrecy.planted import STEM, whole_world, words_in
from tests.secrecy.walking import ViewingAs


def events_in(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events


def feed_of(person):
    person.does("make_feed")
    return reverse("calendar_feed", args=[Feed.objects.get(seat=person.seat).token])


def test_a_date_downloads_with_its_text_as_text(either):
    either.gm.does("rename_campaign", name="Salt; and, \\ END:VEVENT")
    teaser = ("Кто звонил? " * 15).strip()
    session = set_date(either.gm, hours=4, teaser=teaser)
    response = either.ana.get("game_date_file", session)
    [event] = events_in(response)
    assert (event.start, event.end) == (session.starts_at, session.starts_at + timedelta(hours=4))
    assert event["summary"] == "Salt; and, \\ END:VEVENT: game session 1"
    assert event["description"].startswith(f"{teaser}\n\nhttp://")
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    assert response["Content-Disposition"] == 'attachment; filename="game-session-1.ics"'


def test_a_feed_needs_no_sign_in_and_follows_a_date_that_moves_or_goes(table):
    address, session = feed_of(table.ana), set_date(table.gm)
    [before] = events_in(Client().get(address))
    set_date(table.gm, days=9)
    [after] = events_in(Client().get(address))
    [saved] = events_in(table.ana.get("game_date_file", session))
    assert before["uid"] == after["uid"] == saved["uid"]
    assert (after.start > before.start, after["sequence"] > before["sequence"]) == (True, True)
    table.gm.does("clear_game_date", session)
    assert events_in(Client().get(address)) == []


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.ana.does("drop_feed"),
        lambda table: table.ana.does("make_feed"),
        lambda table: table.gm.does("remove_seat", table.ana.seat),
        lambda table: [table.gm.does(it, table.ana.seat) for it in ("remove_seat", "restore_seat")],
        lambda table: table.gm.does("delete_campaign"),
        lambda table: Seat.objects.filter(pk=table.ana.seat.pk).update(
            user=User.objects.get(username="other")
        ),
    ],
)
def test_a_feed_ends_with_its_address_or_its_seat(table, end):
    address = feed_of(table.ana)
    assert Client().get(address).status_code == 200
    end(table)
    assert Client().get(address).status_code == 404


def test_a_feeds_address_is_its_seats_alone(table):
    feed_of(table.ana)
    token = Feed.objects.get().token
    assert token in table.ana.reads("calendar")
    for person in (table.gm, table.ben, ViewingAs(table.gm, table.ana.seat)):
        assert token not in person.get("calendar").text
    assert token.encode() not in b"".join(members(exported(table.campaign)).values())


def test_not_even_a_gms_feed_has_a_secret(table):
    world = whole_world(table)
    session = set_date(table.gm, teaser="Who rang?")
    table.gm.does("rename_session", session, title=f"{STEM}title")
    table.gm.does("move_scene", world.coming, session=session)
    for person in (table.gm, table.ana):
        for response in (Client().get(feed_of(person)), person.get("game_date_file", session)):
            assert "Who rang?" in response.text
            assert words_in(response.content.replace(b"\r\n ", b"")) == set()
