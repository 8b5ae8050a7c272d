"""Dice and random tables in a text, and the roller's plain dice."""

import pytest
from django.test import Client

from notes import markup
from notes.slots import DiceSlot, TableSlot
from notes.taps import table_rolls
from tests.notes.reading import buttons
from tests.table import text_of


def slots(text, kind):
    return [each for each in markup.parsed(text, True).slots if isinstance(each, kind)]


def grid(die, *rows):
    return f"| {die} | Result |\n|-|-|\n" + "".join(f"| {row} |\n" for row in rows)


def roll_on(person, note):
    return text_of(buttons(person, note, "roll-table")[0]())


def test_dice_are_found_in_prose_and_nothing_else_is():
    text = "2d6+1, (d20) 3d6-2 d% 2d6 + 1d4. `dice: 2d8|avg` 1d6 - 3 days 2d6+10gp\n\n"
    text += "ad6 d6s 3d `1d4` [d8](/a/) 999d6 d1 a/d6 d6.png"
    found = [each.typed for each in slots(text, DiceSlot)]
    assert found == ["2d6+1", "d20", "3d6-2", "d%", "2d6 + 1d4", "2d8", "1d6", "2d6"]


def test_a_tapped_roll_is_shown_and_logged(either, dice):
    note = either.note("N", "2d6+1", audience="everyone")
    dice.will_show(4, 3)
    assert buttons(either.ana, note, "in-text")[0]().json()["message"] == "2d6+1: 4 + 3 + 1 = 8"
    assert either.log(for_gm=False)[0] == "Ana rolls 2d6+1: 4 + 3 + 1 = 8"


def test_the_gms_roll_is_secret_where_players_cannot_read_the_dice(table):
    shared = table.note("Shared", "d4 %%d6%% ![[Own]]\n\n> [!secret]\n> d8", audience="everyone")
    own = table.note("Own", "d10 ![[Open]]")
    table.note("Open", "d12", audience="everyone")
    for tap in buttons(table.gm, shared, "in-text") + buttons(table.gm, own, "in-text"):
        tap()
    rolls = [[line for line in table.log(for_gm) if " rolls " in line] for for_gm in (True, False)]
    assert (len(rolls[0]), [line[:12] for line in rolls[1]]) == (7, ["GM rolls 1d4"])


def test_rows_are_read_as_people_write_them():
    rows = ("01 | a", "2-3 | b", "4 – 6 | c", "7, 9 | d", "91–00 | e", "00 | f", "11+ | g", "x | h")
    (table,) = slots(grid("`dice: 1d100`", *rows), TableSlot)
    ranges = [(row.lowest, min(row.highest, 999)) for row in table.rows]
    assert ranges == [(1, 1), (2, 3), (4, 6), (7, 7), (9, 9), (91, 100), (100, 100), (11, 999)]


def test_a_table_in_two_halves_is_one_and_a_table_of_dice_is_none():
    (table,) = slots("|d4|A|d4|A|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", TableSlot)
    assert table.row_for(4).pieces == ("d",)
    assert slots(grid("d4", "d6 | a"), TableSlot) == slots(grid("Name", "1 | a"), TableSlot) == []


def test_a_heading_may_offer_two_dice():
    assert [it.typed for it in slots(grid("1d6 or d8", "1 | a"), TableSlot)] == ["1d6", "d8"]


def test_a_row_has_its_dice_rolled_and_its_tables_in_turn(either, dice):
    goods = f"# Food\n{grid('d4', '1-4 | figs')}\n# Ore\n{grid('d4', '1-4 | tin')}^ore"
    either.note("Goods", goods, audience="everyone")
    text = grid("2d6", "2-7 | 1d4 mules with [[Goods#Food]] and [[Goods#^ore|ore]]")
    note = either.note("Road", text, audience="everyone")
    dice.will_show(2, 3, 4, 1, 2)
    assert roll_on(either.ana, note) == (
        "5 Road · 2d6: 2 + 3 = 5 4 (1d4) mules with Goods › Food and ore "
        "1 Goods › Food · 1d4 figs 2 ore · 1d4 tin"
    )
    assert either.log(for_gm=False)[:4] == [
        "Ana rolls 2d6 on Road: 2 + 3 = 5",
        "4 (1d4) mules with Goods › Food and ore",
        "Goods › Food, 1: figs",
        "ore, 2: tin",
    ]


@pytest.mark.parametrize("row", ["%%| 2 | xyzzy |%%", "| 2 | %%xyzzy%% |"])
def test_to_a_player_a_secret_row_is_a_gap(table, dice, row):
    note = table.note("Road", f"{grid('d4', '1 | a')}{row}\n| 3 | b |", audience="everyone")
    dice.will_show(2, 4, 2, 3)
    assert "The table has no row for 2." in roll_on(table.ana, note)
    assert "The table has no row for 4." in roll_on(table.gm, note)
    assert "xyzzy Players do not see this roll" in roll_on(table.gm, note)
    assert roll_on(table.gm, note).endswith(" b")
    assert ("xyzzy" in table.log(), "xyzzy" in str(table.log(for_gm=False))) == (True, False)
    assert buttons(table.gm, note, "roll-table")[0](by=table.ana).status_code == 409


def test_a_roll_goes_only_through_what_the_roller_reads(table):
    table.note("Plots", grid("d4", "1+ | xyzzy"))
    note = table.note("Road", grid("d4", "1+ | [[Plots]]"), audience="everyone")
    assert ("xyzzy" in roll_on(table.ana, note), "xyzzy" in roll_on(table.gm, note)) == (
        False,
        True,
    )
    assert "xyzzy" not in str(table.log(for_gm=False))


def test_a_players_private_table_leaves_only_its_dice_in_the_log(table, dice):
    note = table.note("Dreams", grid("d4", "1+ | xyzzy"), by=table.ana)
    dice.will_show(3)
    assert "xyzzy" in roll_on(table.ana, note)
    assert (table.log()[0], "xyzzy" in str(table.log())) == ("Ana rolls 1d4: 3", False)


def test_a_table_that_leads_to_itself_stops_and_says_so(table):
    answer = roll_on(table.gm, table.note("Loop", grid("d4", "1+ | again [[Loop]] [[Loop]]")))
    assert (answer.count("again"), "It stops here" in answer) == (table_rolls.MAX_TABLES, True)


@pytest.mark.parametrize("address", ["/rules/dice/", "/rules/step/dice/"])
def test_each_roller_takes_plain_dice_and_a_reload_does_not_roll_again(db, dice, address):
    client = Client()
    dice.will_show(20, 2)
    rolled = client.post(address, {"dice": "d20 - 1d4"}).url
    assert all("1d20-1d4: 20 − 2 = 18" in text_of(client.get(rolled)) for _ in range(2))
    assert "“many” is not dice" in text_of(client.post(address, {"dice": "many"}, follow=True))
    assert "1d6:" not in text_of(client.get(address, {"dice": "d6", "rolled": "7"}))
