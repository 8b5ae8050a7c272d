"""A seat that is removed comes back with all that was its own, and any seat can be renamed."""

import pytest
from django.utils import timezone

from campaigns import actions
from campaigns.history import transaction
from campaigns.models import Seat, SeatClaim
from tests.table import Person, text_of


@pytest.fixture
def ash(table):
    """Ana's PC, once Ana has written a diary and been removed."""
    ash = table.pc("Ash", table.ana)
    table.ana.does("jot", ash, text="Owes 3 shells")
    table.note("Diary", by=table.ana)
    table.gm.does("remove_seat", table.ana.seat)
    return ash


def rejoin(table, person, name):
    return person.client.post(f"/join/{table.campaign.invitation}/", {"name": name})


def has_all_back(table, ash):
    return "Owes 3 shells" in table.ana.reads("character", ash) and "Diary" in table.ana.reads(
        "notes"
    )


def test_undo_brings_a_seat_back_and_redo_removes_it_again(table, ash):
    removal = table.last_entry
    assert "Ana leaves the table" in table.gm.does("undo", removal).json()["message"]
    assert has_all_back(table, ash)
    table.gm.does("redo", removal)
    assert table.ana.get("play").status_code == 404


def test_the_table_page_brings_a_seat_back_once_undo_has_forgotten(table, ash, monkeypatch):
    monkeypatch.setattr(transaction, "UNDO_DEPTH", 1)
    table.gmc("Varr")
    assert "Removed seats Ana" in table.gm.reads("table")
    assert "Removed seats" not in table.ben.reads("table")
    table.gm.does("restore_seat", table.ana.seat)
    assert has_all_back(table, ash)
    assert "back already" in table.gm.is_refused("restore_seat", table.ana.seat)


def test_a_pc_that_another_has_taken_meanwhile_stays_with_that_player(table, ash):
    table.ben.does("take_character", ash)
    table.gm.does("restore_seat", table.ana.seat)
    assert "Played by Ben" in table.ana.reads("characters")


def test_joining_again_gives_back_the_same_seat(table, ash):
    assert "as Ana" in text_of(table.ana.client.get(f"/join/{table.campaign.invitation}/"))
    rejoin(table, table.ana, "Anna")
    assert has_all_back(table, ash)
    assert Seat.everything.get(user=table.ana.seat.user).name == "Anna"


def test_a_removed_co_gm_who_joins_again_is_a_player(table):
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    table.gm.does("remove_seat", table.ben.seat)
    rejoin(table, table.ben, "Ben")
    assert table.ben.get("scenes").status_code == 403


def test_a_closed_table_keeps_a_removed_player_out(table, ash):
    table.gm.does("set_inviting")
    assert "no new players" in text_of(rejoin(table, table.ana, "Ana"))
    assert table.ana.get("play").status_code == 404


def test_a_seat_stays_away_while_its_user_holds_another(table, ash):
    removal = table.last_entry
    actions.claim_seat(table.ben.seat, table.ana.seat.user)
    table.gm.does("answer_claim", SeatClaim.objects.get(), answer="approve")
    assert "has since joined as Ben" in table.gm.is_refused("undo", removal)
    assert "has since joined as Ben" in table.gm.is_refused("restore_seat", table.ana.seat)
    table.gm.does("remove_seat", table.ben.seat)
    table.gm.does("restore_seat", table.ana.seat)
    assert has_all_back(table, ash)


def test_a_seat_stays_away_while_another_has_its_name(table, ash):
    removal = table.last_entry
    rejoin(table, Person(table.campaign), "ANA")
    assert "Rename that seat first" in table.gm.is_refused("undo", removal)
    table.gm.does("rename_seat", Seat.objects.get(name="ANA"), name="Ana’s phone")
    table.gm.does("undo", removal)
    assert has_all_back(table, ash)


def test_a_seat_stays_away_from_a_full_table(table, ash, monkeypatch):
    monkeypatch.setattr(actions, "MAX_SEATS", 3)
    assert "at most 3 seats" in table.gm.is_refused("undo", table.last_entry)
    assert "at most 3 seats" in table.gm.is_refused("restore_seat", table.ana.seat)


def test_a_seat_that_an_earlier_release_removed_comes_back(table):
    table.note("Diary", by=table.ana)
    Seat.objects.filter(pk=table.ana.seat.pk).update(deleted_at=timezone.now())
    table.gm.does("restore_seat", table.ana.seat)
    assert "Diary" in table.ana.reads("notes")


def test_a_player_renames_only_that_players_own_seat(table):
    table.ana.does("rename_seat", table.ana.seat, name="Anna")
    assert "Ana is now called Anna" in table.log(for_gm=False)
    assert table.ana.post("rename_seat", table.ben.seat, name="Fool").status_code == 403


@pytest.mark.parametrize(("name", "cause"), [("", "Type a name"), ("ben", "Ben has that name")])
def test_a_bad_name_for_a_seat_is_refused(table, name, cause):
    assert cause in table.gm.is_refused("rename_seat", table.ana.seat, name=name)
