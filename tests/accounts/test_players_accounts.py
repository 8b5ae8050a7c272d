"""A player who has added a password keeps that one account."""

import re

import pytest
from django.test import Client

from accounts.models import AccountLink, User
from campaigns.models import SeatClaim
from tests.table import Person, text_of

ANA = {"username": "Ana", "password": "salt-road-9"}


@pytest.fixture
def ana(table):
    table.ana.seat.user.set_password(ANA["password"])
    table.ana.seat.user.save()
    return Person(table.campaign, table.ana.seat.user)


def tap_name(table, client, **data):
    path = f"/join/{table.campaign.invitation}/seats/{table.ana.seat.pk}/"
    return client.post(path, data, follow=True)


def sign_in_link(page):
    return re.search(r'href="(/sign-in/\?next=[^"]+)"', page.text)[1]


def test_tapping_a_name_that_has_a_password_offers_to_sign_in(table, ana, client):
    offer = tap_name(table, client)
    assert not SeatClaim.objects.exists()
    assert "Welcome, Ana" in text_of(client.post(sign_in_link(offer), ANA, follow=True))
    assert ana.get("play").status_code == 200


def test_a_player_who_cannot_sign_in_still_asks_and_the_gm_is_warned(table, ana, client):
    assert "Waiting for the GM" in text_of(tap_name(table, client, anyway="on"))
    assert "takes it from an account that has a password" in table.gm.reads("play")


def test_a_guest_is_warned_that_signing_in_leaves_its_seats_behind(table, client):
    assert "is a guest" not in text_of(client.get("/sign-in/"))
    client.post(f"/join/{table.campaign.invitation}/", {"name": "Cy"})
    assert "is a guest" in text_of(client.get("/sign-in/"))


def test_a_gms_invitation_is_accepted_with_the_account_that_one_has(table, ana, client):
    link = AccountLink.objects.create().get_absolute_url()
    assert "Accept as Ana" in text_of(client.post(sign_in_link(client.get(link)), ANA, follow=True))
    home = text_of(client.post(link, {"accept": "on"}, follow=True))
    assert "The test Player" in home
    assert "Start your own" in home
    assert Client().get(link).status_code == 404


def test_a_gm_does_not_spend_an_invitation(table):
    link = AccountLink.objects.create().get_absolute_url()
    assert "can run campaigns here already" in text_of(table.gm.client.get(link))
    table.gm.client.post(link, {"accept": "on"})
    assert AccountLink.objects.exists()


def test_nobody_accepts_without_an_account_or_becomes_the_host_by_it(table, ana, client):
    client.post(AccountLink.objects.create().get_absolute_url(), {"accept": "on"})
    ana.client.post(AccountLink.objects.create(for_host=True).get_absolute_url(), {"accept": "on"})
    assert AccountLink.objects.count() == 2
    assert not User.objects.get(username="Ana").may_run_campaigns


def test_a_spent_reset_link_says_what_it_was_for(table, client):
    page = text_of(client.get(f"/reset/{table.gm.seat.user_id}/spent/"))
    assert "Ask the host for a new one" in page
    assert "makes one account" not in page
