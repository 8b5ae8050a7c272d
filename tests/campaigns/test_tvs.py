"""A TV is never left on a dead page, and can go from one campaign to another."""

from campaigns.actions import create_campaign
from campaigns.models import Role, Seat
from tests.table import Person, text_of

POLL = {"HX-Request": "true"}


def test_a_tv_waits_with_a_code_while_its_campaign_is_put_away(table):
    tv = table.screen.client
    table.gm.does("delete_campaign")
    assert "The test is put away" in text_of(tv.get("/tv/"))
    assert tv.get("/tv/", headers=POLL).status_code == 204
    table.gm.client.post(f"/seats/{table.gm.seat.pk}/bring-back/")
    assert tv.get("/tv/", headers=POLL)["HX-Refresh"] == "true"
    assert tv.get("/tv/").url == table.gm.url("screen")


def test_a_tv_that_wakes_on_a_screen_that_is_gone_goes_on_to_pairing(table):
    table.gm.does("delete_campaign")
    assert 'content="0; url=/tv/"' in table.screen.get("screen").text
    assert "url=/tv/" not in table.ana.get("screen").text


def test_a_tv_goes_back_to_the_screen_when_its_removal_is_undone(table):
    tv = table.screen.client
    table.gm.does("remove_seat", Seat.objects.get(role=Role.SCREEN))
    assert "Pair this screen" in text_of(tv.get("/tv/"))
    table.gm.does("undo", table.last_entry)
    assert tv.get("/tv/", headers=POLL)["HX-Refresh"] == "true"


def test_a_paired_tv_moves_to_another_campaign_and_leaves_the_first(table):
    tv, user = table.screen.client, table.gm.seat.user
    other = Person(create_campaign(user, "Other").campaign, user)
    assert "/tv/?move" in table.screen.get("screen").text
    assert "/tv/?move" not in table.gm.get("screen").text
    code = tv.get("/tv/?move").context["code"]
    assert tv.get("/tv/?move", headers=POLL).status_code == 204
    assert table.screen.get("screen").status_code == 200
    other.does("pair", code=code)
    assert tv.get("/tv/?move").url == other.url("screen")
    assert [seat.campaign for seat in Seat.objects.filter(role=Role.SCREEN)] == [other.campaign]


def test_a_tv_that_is_paired_again_with_its_own_campaign_has_one_seat(table):
    tv = table.screen.client
    table.gm.does("pair", code=tv.get("/tv/?move").context["code"])
    assert tv.get("/tv/?move").url == table.gm.url("screen")
    assert Seat.objects.filter(role=Role.SCREEN).count() == 1


def test_undo_does_not_bring_back_a_tv_that_has_been_paired_again(table):
    table.gm.does("remove_seat", Seat.objects.get(role=Role.SCREEN))
    table.gm.does("pair", code=table.screen.client.get("/tv/").context["code"])
    assert "paired again" in table.gm.is_refused("undo", table.last_entry)
