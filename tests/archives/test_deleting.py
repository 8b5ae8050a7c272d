"""A founder deletes a campaign that is put away."""

from io import BytesIO

import pytest
from django.db import OperationalError
from django.urls import reverse

from accounts.models import User
from archives import erasing
from archives.delete_account import delete_account
from archives.importing import import_campaign
from campaigns import actions
from campaigns.database import steps
from campaigns.models import Campaign, Seat
from characters.actions import set_portrait
from notes.models import Note
from tests.table import text_of


@pytest.fixture
def away(table):
    set_portrait(table.gm.seat, table.pc("Ash", table.ana), b"x" * 2048)
    table.scene("The ford", table.gmc("Gob"), start=True)
    table.note("Lore")
    table.note("Diary", by=table.ana)
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    table.gm.does("delete_campaign")
    return table


def address(table, route="erase_campaign", of=None):
    return reverse(route, args=[(of or table.gm).seat.pk])


def form_of(table):
    return {"put_away_at": Campaign.objects.get(pk=table.campaign.pk).deleted_at.isoformat()}


def delete(table, form=None):
    return text_of(table.gm.client.post(address(table), form or form_of(table), follow=True))


def test_the_founder_is_told_what_would_go(away):
    assert address(away) in away.gm.client.get("/").text
    page = away.gm.client.get(address(away))
    assert f'value="{form_of(away)["put_away_at"]}"' in page.text
    for said in (
        "1 GMC, 1 scene and 1 note",
        "1 picture, of 2.0 KB",
        "Ash (Ana’s)",
        "private notes",
        "Every seat: Ana and Ben",
        "backups from before now still hold it",
    ):
        assert said in text_of(page)


def test_it_can_be_exported_first(table):
    table.note("Lore")
    table.gm.does("delete_campaign")
    assert address(table, "export_put_away") in table.gm.client.get(address(table)).text
    archive = table.gm.client.get(address(table, "export_put_away")).getvalue()
    delete(table)
    copy = import_campaign(table.gm.seat.user, BytesIO(archive))
    assert (copy.name, copy.deleted_at, Note.objects.get().title) == ("The test", None, "Lore")


def test_it_goes_and_its_players_keep_their_other_seats(away):
    other = actions.create_campaign(User.objects.get(username="other"), "Other").campaign
    actions.join(other, away.ben.seat.user, "Ben")
    page = delete(away)
    assert "The test is deleted for good." in page
    assert "is put away" not in page
    assert list(Campaign.objects.all()) == [other]
    assert not Note.everything.exists()
    assert "Other" in text_of(away.ben.client.get("/"))
    assert "You have no seat at any table" in text_of(away.ana.client.get("/"))
    assert away.ana.client.post(f"/join/{other.invitation}/", {"name": "Ana"}).status_code == 302


def test_its_tv_offers_to_be_paired_again(away):
    def poll():
        return away.screen.client.get("/tv/", headers={"HX-Request": "true"})

    assert "is put away" in text_of(away.screen.client.get("/tv/"))
    assert poll().status_code == 204
    delete(away)
    assert poll()["HX-Refresh"] == "true"
    assert "url=/tv/" in away.screen.get("screen").text
    page = text_of(away.screen.client.get("/tv/"))
    assert "Pair this screen" in page
    assert "The test" not in page
    assert poll().status_code == 204


def test_nobody_but_the_founder_can_delete_or_export_it(away):
    for route, method in (("erase_campaign", "post"), ("export_put_away", "get")):
        send = getattr(away.ben.client, method)
        assert send(address(away, route, of=away.ben), form_of(away)).status_code == 403
        assert send(address(away, route), form_of(away)).status_code == 404
    assert Campaign.objects.exists()


def test_a_second_tab_is_told_that_it_has_gone(away):
    form = form_of(away)
    delete(away, form)
    assert "That campaign is no longer there." in delete(away, form)


def test_an_expired_sign_in_deletes_nothing_and_leads_back_to_the_question(away):
    away.gm.client.logout()
    answer = away.gm.client.post(address(away), form_of(away))
    assert answer.url == f"/sign-in/?next={address(away)}"
    assert Campaign.objects.get().unfinished_at is None


def test_one_that_was_brought_back_meanwhile_stays(away):
    form = form_of(away)
    actions.put_away(away.gm.seat, away=False)
    assert "was not deleted" in delete(away, form)
    assert "is not put away" in text_of(away.gm.client.get(address(away), follow=True))
    actions.put_away(away.gm.seat, away=True)
    assert "was not deleted" in delete(away, form)
    assert Seat.reachable().count() == 4


def fill_the_disk(model, ids):
    raise OperationalError("database or disk is full")


def test_one_that_has_gone_is_not_said_to_have_stayed_on_a_full_disk(away, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(steps, "delete_ids", fill_the_disk)
        assert "The test is deleted for good." in delete(away)
    erasing.finish(all_of_them=True)
    assert not Campaign.objects.exists()


def test_nor_is_an_account_that_has_gone_with_its_campaign(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(steps, "delete_ids", fill_the_disk)
        delete_account(table.gm.seat.user)
    assert not User.objects.filter(username="gm").exists()
    erasing.finish(all_of_them=True)
    assert not Campaign.objects.exists()
