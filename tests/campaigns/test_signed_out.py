"""A sign-in lasts while it is used, and one that has ended says so."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from tests.table import text_of


@pytest.fixture
def expired(table):
    Session.objects.filter(pk=table.gm.client.session.session_key).update(
        expire_date=timezone.now()
    )
    return table.gm


def test_a_save_says_so_and_leads_back_to_the_editor(expired):
    address = f"{expired.url('new_note')}?title=The+guild"
    response = expired.client.post(address, {"title": "The guild", "text": "An hour of typing"})
    assert "You are signed out That was not saved." in text_of(response)
    assert "your draft is kept" in text_of(response)
    assert f"/sign-in/?next={quote(address, safe='')}" in response.content.decode()


def test_a_tap_says_so(expired):
    response = expired.post("add_scene", title="The ford")
    assert response.json()["message"].startswith("You are signed out, so that was not done.")
    assert response.has_header("Signed-Out")


def test_a_browser_that_has_lost_all_its_cookies_is_told_the_same(table):
    response = Client(enforce_csrf_checks=True).post(table.gm.url("new_note"), {"title": "A"})
    assert "You are signed out" in text_of(response)


def test_it_does_not_tell_which_campaigns_there_are(table):
    there, not_there = (Client().get(f"/c/{pk}/notes/") for pk in (table.campaign.pk, 10**9))
    assert (there.status_code, text_of(there)) == (not_there.status_code, text_of(not_there))


def test_someone_who_is_signed_in_without_a_seat_is_not_told_to_sign_in(table):
    assert "no seat at its table" in text_of(table.stranger.get("play"))


@pytest.mark.parametrize("who", ["ana", "screen"])
def test_a_sign_in_lasts_400_days_from_its_last_use(table, monkeypatch, who):
    person, today = getattr(table, who), timezone.now()
    statuses = []
    for day in (0, 399, 798, 1199):
        monkeypatch.setattr(timezone, "now", lambda day=day: today + timedelta(day))
        response = person.get("screen")
        statuses.append(response.status_code)
        if day == 399:
            assert response.cookies["countup_session"]["max-age"] == 400 * 24 * 60 * 60
    assert statuses == [200, 200, 200, 404]


def test_a_button_outside_a_campaign_leads_back_to_its_page(expired):
    assert expired.client.post("/sample/").url == "/sign-in/?next=/"
