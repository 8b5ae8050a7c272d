"""A page with no stream asks its own address for its region."""

import time

import pytest
from django.contrib.sessions.models import Session

from campaigns.live import pages
from campaigns.models import Campaign


class Poller:
    def __init__(self, person, page, prefix=""):
        self.client, self.url, self.stamp = person.client, prefix + person.url(page), "none"

    def ask(self):
        response = self.client.get(self.url, headers={"Live-Stamp": self.stamp})
        self.stamp = response.get("Live-Stamp", "none")
        return response


def wait(monkeypatch, seconds):
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)


def test_a_poll_gives_the_pages_own_region_and_then_only_what_differs(either):
    phone = Poller(either.ana, "log")
    first = phone.ask()
    assert "Ben joins the table" in first.text
    assert first.text in either.ana.get("log").text
    assert "<html" not in first.text
    assert phone.ask().status_code == 204
    either.player("Cy")
    assert "Cy joins the table" in phone.ask().text
    assert phone.ask().status_code == 204


def test_a_secret_write_sends_a_player_nothing(table):
    phone = Poller(table.ana, "log")
    phone.ask()
    table.gmc("Varr")
    response = phone.ask()
    assert (response.status_code, response.content) == (204, b"")


def test_while_nothing_is_written_only_the_seat_is_read(
    table, monkeypatch, django_assert_max_num_queries
):
    phone = Poller(table.ana, "play")
    phone.ask()
    monkeypatch.delattr(pages, "_region")
    with django_assert_max_num_queries(5) as run:
        assert phone.ask().status_code == 204
    assert sum(each["sql"].startswith("SELECT") for each in run) == 3  # sign-in, user and seat


@pytest.mark.parametrize(("page", "seconds"), [("table", 6), ("log", 61)])
def test_a_change_with_no_new_revision_shows_in_the_end(table, monkeypatch, page, seconds):
    laptop = Poller(table.gm, page)
    laptop.ask()
    Campaign.objects.update(name="As restored")
    assert laptop.ask().status_code == 204
    wait(monkeypatch, seconds)
    assert "As restored" in laptop.ask().text


def test_a_stamp_is_no_key_to_a_page(table):
    laptop = Poller(table.gm, "scenes")
    laptop.ask()
    for person, status in ((table.ana, 403), (table.screen, 403), (table.stranger, 404)):
        other = Poller(person, "scenes")
        other.stamp = laptop.stamp
        assert other.ask().status_code == status


def test_polls_end_with_the_seat_or_the_sign_in(table):
    phone, laptop = Poller(table.ana, "play"), Poller(table.gm, "play")
    phone.ask()
    table.gm.does("remove_seat", table.ana.seat)
    assert phone.ask().status_code == 404
    laptop.ask()
    Session.objects.all().delete()
    assert laptop.ask()["Signed-Out"] == "true"


def test_a_preview_polls_as_its_player(table):
    table.gmc("Varr")
    prefix = f"/as/{table.ana.seat.pk}"
    assert "Varr" in Poller(table.gm, "log").ask().text
    assert "Varr" not in Poller(table.gm, "log", prefix).ask().text


@pytest.mark.parametrize("stamp", ["x", "1 2", "a b c", "1.1 ² c", "1.1 -1 c"])
def test_a_stamp_that_makes_no_sense_gets_the_region(table, stamp):
    phone = Poller(table.ana, "log")
    phone.stamp = stamp
    assert "Ben joins the table" in phone.ask().text


def test_no_cache_keeps_a_region_in_place_of_its_page(table):
    response = Poller(table.ana, "play").ask()
    assert "no-store" in response["Cache-Control"]
    assert "Live-Stamp" in response["Vary"]
