"""A campaign always has a GM who can reach it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from campaigns.models import Campaign, Seat
from tests.table import Person, text_of


def leave(person):
    return person.client.post("/account/delete/", {"password": "salt-road-9"})


def warning(person):
    return text_of(person.client.get("/account/delete/"))


@pytest.fixture
def ben(table):
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    return table.ben


@pytest.fixture
def guest(table):
    """A co-GM with no password."""
    cy = Person(table.campaign)
    cy.client.post(f"/join/{table.campaign.invitation}/", {"name": "Cy"})
    cy.seat = Seat.objects.get(name="Cy")
    table.gm.does("set_co_gm", cy.seat, on="on")
    return cy


def test_a_campaign_that_is_put_away_passes_to_a_co_gm_who_can_bring_it_back(table, ben):
    table.gm.does("delete_campaign")
    assert "The test put away passes to Ben" in warning(table.gm)
    leave(table.gm)
    assert "The test is put away" in text_of(ben.client.get("/"))
    ben.client.post(f"/seats/{ben.seat.pk}/bring-back/")
    assert table.ana.get("play").status_code == 200


def test_the_last_gm_cannot_step_down_leave_or_be_claimed(table, ben, client):
    leave(table.gm)
    assert "without its GM" in ben.is_refused("set_co_gm", ben.seat)
    assert "without its GM" in ben.is_refused("remove_seat", ben.seat)
    assert client.post(f"/join/{table.campaign.invitation}/seats/{ben.seat.pk}/").status_code == 404


def test_a_request_for_the_heirs_seat_lapses(table, ben, client):
    asked = client.post(f"/join/{table.campaign.invitation}/seats/{ben.seat.pk}/", follow=True)
    leave(table.gm)
    assert "run out" in ben.is_refused("answer_claim", asked.context["claim"], answer="approve")


def test_redo_cannot_remove_the_last_gm(table, ben):
    table.gm.does("remove_seat", ben.seat)
    removal = table.last_entry
    table.gm.does("undo", removal)
    leave(table.gm)
    assert "without its GM" in ben.is_refused("redo", removal)


def test_the_seat_that_a_founder_left_can_be_removed(table, ben):
    leave(table.gm)
    ben.does("remove_seat", table.gm.seat)
    assert not Seat.objects.filter(pk=table.gm.seat.pk).exists()


def test_a_campaign_is_not_left_to_a_guest_alone(table, guest):
    assert "Cy is a guest" in warning(table.gm)
    assert "Cy is a guest" in text_of(leave(table.gm))
    assert User.objects.filter(username="gm").exists()
    guest.client.post("/account/", {"name": "Cy", "username": "cy", "password": "salt-road-9"})
    leave(table.gm)
    assert Seat.objects.get(is_founder=True) == guest.seat


def test_a_co_gm_with_a_password_comes_before_a_guest(table, guest):
    dee = table.player("Dee")
    table.gm.does("set_co_gm", dee.seat, on="on")
    leave(table.gm)
    assert Seat.objects.get(is_founder=True) == dee.seat


def test_the_page_names_the_players_pcs_that_would_be_erased(table):
    table.pc("Ash", table.ana)
    table.pc("Keth")
    page = warning(table.gm)
    assert "2 PCs: Ash (Ana’s) and Keth" in page
    assert "players’ PCs and private notes" in page


def test_a_co_gm_who_leaves_takes_no_campaign(table, guest):
    assert "The test" not in warning(guest)
    leave(guest)
    assert Campaign.objects.exists()


@pytest.mark.parametrize("is_gone", [False, True])
def test_an_upgrade_finds_each_campaigns_founder(table, guest, ben, is_gone):
    Seat.objects.update(is_founder=False)
    if is_gone:
        table.gm.seat.user.delete()
    import_module("campaigns.migrations.0010_founders").mark_founders(
        apps, SimpleNamespace(connection=connection)
    )
    assert Seat.objects.get(is_founder=True) == (ben if is_gone else table.gm).seat
