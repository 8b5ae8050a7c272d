"""Limits on guessing, invitations, passwords, and leaving."""

import re
from datetime import timedelta

from django.db.models import F
from django.test import Client

from accounts.models import Strike, User
from campaigns.models import Campaign, Seat
from characters.models import Character, SheetNote
from notes.models import Note
from tests.table import Person, text_of

NEW = {"new_password1": "a-new-ford-7", "new_password2": "a-new-ford-7"}


def sign_in(password, username="gm", address="10.0.0.1"):
    return Client().post(
        "/sign-in/", {"username": username, "password": password}, REMOTE_ADDR=address
    )


def test_ten_wrong_passwords_lock_that_name_at_that_address_for_a_while(table):
    User.objects.create_user("cy", password="salt-road-9")
    assert [sign_in("guess", name).status_code for name in ("gm", "GM ") * 5] == [200] * 10
    assert "Wait 15 minutes" in text_of(sign_in("salt-road-9"))
    assert sign_in("salt-road-9", "cy").status_code == 302
    assert sign_in("salt-road-9", address="10.0.0.2").status_code == 302
    Strike.objects.update(at=F("at") - timedelta(minutes=15))
    assert sign_in("salt-road-9").status_code == 302


def test_one_network_cannot_try_name_after_name(table):
    tries = [sign_in("guess", f"name{n}", f"2001:db8::{n + 1:x}").status_code for n in range(51)]
    assert tries == [200] * 50 + [429]


def test_guessing_invitations_and_tv_codes_is_limited(table):
    assert [Client().get(f"/join/guess{n}/").status_code for n in range(31)] == [404] * 30 + [429]
    assert [table.gm.post("pair", code="AAAAAA").status_code for _ in range(11)] == [422] * 10 + [
        429
    ]
    assert [Client().get("/tv/").status_code for _ in range(61)] == [200] * 60 + [429]


def test_an_invitation_is_closed_to_newcomers_and_reset_for_everyone(table):
    link, phone = f"/join/{table.campaign.invitation}/", Client()
    table.gm.does("set_inviting")
    assert "no new players" in text_of(phone.post(link, {"name": "Cy"}))
    assert phone.post(f"{link}seats/{table.ana.seat.pk}/").status_code == 302
    table.gm.does("reset_invitation")
    assert (phone.get(link).status_code, table.ana.get("play").status_code) == (404, 200)
    assert "asks for the seat" not in table.gm.reads("play")
    table.gm.does("set_inviting", on="on")
    phone.post(f"/join/{Campaign.objects.get().invitation}/", {"name": "Cy"})
    assert Seat.objects.filter(name="Cy").exists()


def test_a_new_password_needs_the_old_and_signs_other_devices_out(table):
    laptop, path = Person(table.campaign, table.gm.seat.user), "/account/password/"
    assert "entered incorrectly" in text_of(table.gm.client.post(path, NEW | {"old_password": "x"}))
    table.gm.client.post(path, NEW | {"old_password": "salt-road-9"})
    assert (table.gm.get("play").status_code, laptop.get("play").status_code) == (200, 404)
    assert sign_in("a-new-ford-7").status_code == 302


def test_the_host_resets_a_password_with_a_link_that_works_once(table):
    host = Person(table.campaign, User.objects.create_superuser("host", password="salt-road-9"))
    offer = host.client.post(f"/accounts/{table.gm.seat.user_id}/reset/")
    link = re.search(r"/reset/\d+/[\w-]+/", text_of(offer))[0]
    assert Client().post(link, NEW).status_code == sign_in("a-new-ford-7").status_code == 302
    assert Client().get(link).status_code == table.gm.get("play").status_code == 404


def test_a_player_who_leaves_takes_only_what_was_private(table):
    table.ana.does("jot", table.pc("Ash", table.ana), text="Mine")
    table.note("Diary", by=table.ana)
    table.note("Map", by=table.ana, audience="everyone")
    table.ana.seat.user.set_password("salt-road-9")
    table.ana.seat.user.save()
    ana = Person(table.campaign, table.ana.seat.user)
    assert "not your password" in text_of(ana.client.post("/account/delete/", {"password": "x"}))
    ana.client.post("/account/delete/", {"password": "salt-road-9"})
    assert not User.objects.filter(username="Ana").exists()
    assert ([str(each) for each in Note.everything.all()], SheetNote.objects.count()) == (
        ["Map"],
        0,
    )
    assert "Ana Player unclaimed" in table.gm.reads("table")
    assert Character.objects.count() == 1


def test_a_gm_who_leaves_takes_the_campaigns_that_have_no_other(table):
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    table.gm.client.post("/sample/")
    assert "erased with it. Export any that you want to keep first. The Salt Road" in text_of(
        table.gm.client.get("/account/delete/")
    )
    table.gm.client.post("/account/delete/", {"password": "salt-road-9"})
    assert (list(Campaign.objects.all()), Character.everything.count()) == ([table.campaign], 0)
    assert table.ben.get("scenes").status_code == 200


def test_a_campaign_is_put_away_and_brought_back_by_its_founder(table):
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    assert "founder" in table.ben.is_refused("delete_campaign")
    table.gm.does("delete_campaign")
    assert table.ana.get("play").status_code == table.gm.get("play").status_code == 404
    assert table.ben.client.post(f"/seats/{table.ben.seat.pk}/bring-back/").status_code == 403
    table.gm.client.post(f"/seats/{table.gm.seat.pk}/bring-back/")
    assert table.ana.get("play").status_code == 200
