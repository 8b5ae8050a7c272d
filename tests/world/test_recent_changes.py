"""The order of a player's lists tells of no change to a secret."""

import json

import pytest

from notes import tasks
from tests.vaults import vault
from tests.world.pages import fresh, page, shown

TEXT = "Salt %%and lies%%.\n\n- [ ] Ask\n\n> [!secret]\n> - [ ] Forge"


def newest(person):
    listed = person.get("notes").context["cards"][0].node.title
    assert person.get("search", q="salt").context["hits"][0].title == listed
    return listed


@pytest.fixture
def town(table):
    town = shown(table, "Town", "thread", text=TEXT, properties=[["Ruler", "Varr", True]])
    shown(table, "Coast", text="Salt.")
    return town


@pytest.mark.parametrize(
    "change",
    [
        {"text": TEXT.replace("lies", "more lies")},
        {"text": TEXT.replace(" %%and lies%%", "")},
        {"text": f"> [!secret] New\n> A plot\n\n{TEXT}"},
        {"properties": json.dumps([["Ruler", "Varr", True], ["Spy", "Odo", False]])},
        {"properties": json.dumps([["Ruler", "Varr %%for now%%", True]])},
        {"aliases": "The Nest"},
    ],
)
def test_a_secret_change_moves_a_page_up_for_the_gm_alone(table, town, change):
    table.gm.saves("edit_note", town, **change)
    assert (newest(table.gm), newest(table.ana)) == ("Town", "Coast")


@pytest.mark.parametrize(
    "change",
    [
        {"text": TEXT.replace("Ask", "Beg")},
        {"properties": json.dumps([["Ruler", "Odo", True]])},
        {"subtitle": "A quest"},
        {"status": "done"},
    ],
)
def test_an_open_change_moves_it_up_for_everyone(table, town, change):
    table.gm.saves("edit_note", town, **change)
    assert (newest(table.gm), newest(table.ana)) == ("Town", "Town")


def test_only_an_open_step_moves_it_up_for_players_when_it_is_ticked(table, town):
    for number, first in ((1, "Coast"), (0, "Town")):
        stamp = tasks.stamp(fresh(town).text)
        table.gm.does("tick_task", town, stamp=stamp, number=number, done="true")
        assert newest(table.ana) == first


def test_nor_does_a_secret_that_a_vault_changes(table):
    vault.imported(table.gm, {"Town.md": TEXT})
    table.gm.does("share_note", vault.note("Town"), audience="everyone")
    shown(table, "Coast", text="Salt.")
    vault.imported(table.gm, {"Town.md": TEXT.replace("lies", "plots")})
    assert (newest(table.gm), newest(table.ana)) == ("Town", "Coast")


@pytest.mark.parametrize("as_a_branch", [False, True])
def test_a_page_that_was_prepared_long_ago_comes_first_once_it_is_shared(table, as_a_branch):
    lair = page(table, "Lair", text="Salt.")
    shown(table, "Coast", text="Salt.")
    if as_a_branch:
        seen = table.gm.get("branch_readers", lair).context["seen"]
        table.gm.does("share_branch", lair, audience="everyone", seen=seen)
    else:
        table.gm.does("share_note", lair, audience="everyone")
    assert newest(table.ana) == "Lair"


def test_a_reader_is_not_told_that_another_has_been_chosen(table):
    lair, ana, ben = page(table, "Lair", text="Salt."), table.ana.seat.pk, table.ben.seat.pk
    table.gm.does("share_note", lair, audience="chosen", readers=[ana])
    shown(table, "Coast", text="Salt.")
    table.gm.does("share_note", lair, audience="chosen", readers=[ana, ben])
    assert newest(table.ana) == "Coast"
