import pytest

from characters import roster_import
from characters.models import Character
from tests.characters.test_roster import confirm, preview
from tests.people.cast import met
from tests.table import text_of

SAID = ("Toll collector", "To be paid", "Tall. %%A liar.%%", "Notes of the GM")


@pytest.fixture
def varr(either):
    varr = met(either, "Varr")
    either.gm.does("describe_person", varr, role=SAID[0], wants=SAID[1])
    either.gm.saves("edit_description", varr, public=SAID[2])
    either.gm.saves("edit_gm_notes", varr, notes=SAID[3])
    return varr


def said(table):
    entries = roster_import.entries(table.gm.seat).values()
    return [(each.role, each.wants, each.description, each.notes) for each in entries]


def test_a_duplicate_has_the_role_the_want_and_the_description(either, varr):
    either.gm.does("duplicate_character", varr)
    assert said(either) == [SAID, SAID]
    assert not Character.objects.latest("pk").met


def test_they_travel_in_a_spreadsheet(either, varr):
    data = either.gm.get("export_gmcs").content
    either.gm.does("delete_character", varr)
    confirm(either.gm, preview(either.gm, data))
    assert said(either) == [SAID]


def test_an_update_replaces_what_is_filled_in_and_is_undone(either, varr):
    data = either.gm.get("export_gmcs").content
    data = data.replace(b"Toll collector", b"Captain").replace(b"To be paid", b"")
    confirm(either.gm, preview(either.gm, data.replace(b"Tall.", b"Short.")), update="on")
    assert said(either) == [("Captain", SAID[1], "Short. %%A liar.%%", SAID[3])]
    either.gm.does("undo", either.last_entry)
    assert said(either) == [SAID]


def test_a_roster_with_none_of_them_is_exported_without_their_columns(either):
    either.gmc("Varr")
    assert b"Public" not in either.gm.get("export_gmcs").content


def test_a_role_that_is_too_long_is_a_fault_of_its_row(either, varr):
    data = either.gm.get("export_gmcs").content.replace(b"Toll collector", b"x" * 81)
    assert "Public role: That is 81 characters long" in text_of(preview(either.gm, data))


def test_a_search_finds_what_the_seat_may_read_of_a_person(either, varr):
    def finds(person, words):
        return person.url("person", varr) in person.get("search", q=words).text

    sought = ("collector", "tall", "liar", "paid")
    assert [finds(either.ana, words) for words in sought] == [True, True, False, False]
    assert finds(either.gm, "paid")
