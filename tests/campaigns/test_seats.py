from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from campaigns import actions
from campaigns.models import WAIT, Pairing, SeatClaim
from campaigns.web import addresses
from tests.table import Person, text_of


@pytest.fixture
def invitation(table):
    return f"/join/{table.campaign.invitation}/"


def claim(table, invitation):
    phone = Person(table.campaign)
    waiting = phone.client.post(f"{invitation}seats/{table.ana.seat.pk}/", follow=True)
    return phone, waiting.context["claim"]


def test_a_name_is_enough_to_join(table, invitation, client):
    assert "Welcome, Cy" in text_of(client.post(invitation, {"name": " Cy "}, follow=True))


@pytest.mark.parametrize(
    ("name", "cause"), [("", "Type a name"), ("ana", "tap your name"), ("x" * 81, "limit is 80")]
)
def test_a_bad_name_is_refused_with_the_cause(invitation, client, name, cause):
    response = client.post(invitation, {"name": name})
    assert cause in text_of(response)
    assert response.context["form"]["name"].value() == name


def test_a_full_table_names_its_limit(invitation, client, monkeypatch):
    monkeypatch.setattr(actions, "MAX_SEATS", 4)
    assert "at most 4 seats" in text_of(client.post(invitation, {"name": "Cy"}))


def test_an_approved_claim_hands_over_the_seat_and_not_the_account(table, invitation):
    ash = table.pc("Ash", table.ana)
    phone, asked = claim(table, invitation)
    assert phone.get("play").status_code == 404
    assert asked.code in table.gm.reads("scenes")
    table.gm.does("answer_claim", asked, answer="approve")
    assert "Ash" in phone.reads("character", ash)
    assert table.ana.get("play").status_code == 404
    assert int(phone.client.session["_auth_user_id"]) != table.ana.seat.user_id


def test_a_refused_or_old_claim_gives_nothing(table, invitation):
    phone, asked = claim(table, invitation)
    table.gm.does("answer_claim", asked, answer="refuse")
    assert "No seat yet" in text_of(phone.client.get(f"{invitation}waiting/"))
    phone, asked = claim(table, invitation)
    SeatClaim.objects.update(created_at=timezone.now() - WAIT)
    assert "run out" in table.gm.is_refused("answer_claim", asked, answer="approve")
    assert phone.get("play").status_code == 404


def test_the_gms_seat_cannot_be_claimed_or_removed(table, invitation, client):
    assert client.post(f"{invitation}seats/{table.gm.seat.pk}/").status_code == 404
    assert "without its GM" in table.gm.is_refused("remove_seat", table.gm.seat)


def test_a_removed_seats_pc_is_free_for_another(table):
    ash = table.pc("Ash", table.ana)
    assert "Ana is already playing" in table.ben.is_refused("take_character", ash)
    table.gm.does("remove_seat", table.ana.seat)
    assert table.ana.get("play").status_code == 404
    table.ben.does("take_character", ash)
    assert "Ash" in table.ben.reads("character", ash)


def test_a_tv_code_is_read_loosely_works_once_and_expires(table):
    tv = Client()
    code = tv.get("/tv/").context["code"]
    assert tv.get("/tv/").context["code"] == code
    table.gm.does("pair", code=f" {code[:3]}-{code[3:]}".lower())
    assert "No TV is showing" in table.gm.is_refused("pair", code=code)
    assert tv.get("/tv/").url == table.gm.url("screen")

    code = Client().get("/tv/").context["code"]
    Pairing.objects.update(created_at=timezone.now() - WAIT)
    assert "No TV is showing" in table.gm.is_refused("pair", code=code)


def test_the_invitation_follows_the_laptops_address(table, monkeypatch):
    def on_network(address):
        found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": address}
        adapters = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in found.items()
        ]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
        return text_of(table.gm.client.get(table.gm.url("table"), HTTP_HOST="localhost:8610"))

    assert "http://192.168.1.20:8610/join/" in on_network("192.168.1.20")
    assert "http://172.20.10.2:8610/join/" in on_network("172.20.10.2")
