"""A fight on the shared screen: its crowds, its count and the card that ends it."""

import re
from types import SimpleNamespace

import pytest

from encounters.moments import BeatMoments, Face, HealthBar, Moment, MomentKind
from encounters.sixten.board import TileState
from encounters.sixten.moments import in_figures
from encounters.sixten.round_store import RoundStore
from play.fight_screen import crowds
from play.fight_screen.crowds import RowSize
from play.fight_screen.rows import FighterRow, RowChip, RowHealth, chips_that_fit
from play.sixten.screen_fight import next_up

FULL = RowHealth((HealthBar("hp", "Hit Points", "HP", 5, 5, 5),))


def rows(names, side="foes"):
    return [FighterRow(Face(pk, name, side), (FULL,)) for pk, name in enumerate(names, 1)]


def raiders(number):
    return [f"Raider {place + 1}" for place in range(number)]


@pytest.mark.parametrize(
    ("number", "size"),
    [(5, RowSize.FULL), (6, RowSize.MEDIUM), (10, RowSize.SLIM), (20, RowSize.DOUBLE)],
)
def test_rows_shrink_and_then_take_a_second_column(number, size):
    flank = crowds.flank(rows(raiders(number)))
    assert (flank.size, len(flank.rows), flank.pools) == (size, number, ())


def test_past_that_like_foes_pool_and_their_captain_keeps_a_row():
    flank = crowds.flank(rows(["Varr", *raiders(20)]))
    assert [row.face.name for row in flank.rows] == ["Varr"]
    assert [(pool.name, len(pool.rows)) for pool in flank.pools] == [("Raider", 20)]


def test_nobody_is_left_out_of_a_crowd_of_unlike_names():
    everyone = rows(f"Number{place}" for place in range(56))
    flank = crowds.flank(everyone)
    assert [*flank.rows, *flank.pools[0].rows] == everyone


def test_the_party_is_on_the_left_and_every_other_side_on_the_right():
    left, right = crowds.flanks(rows(["Wolf"], "third") + rows(["Varr"]) + rows(["Ash"], "party"))
    assert [row.face.name for row in left.rows] == ["Ash"]
    assert [row.face.name for row in right.rows] == ["Varr", "Wolf"]


def test_chips_that_do_not_fit_are_counted():
    chips = [RowChip(label) for label in ("Far too long for any row", "2 dodge", "Disarmed")]
    assert [chip.label for chip in chips_that_fit(chips, [20])] == ["2 dodge", "+2"]


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, action=2, battle=2, hp=20, weapon="plain")


@pytest.fixture
def brute(table, ash):
    """About to pull 3/4."""
    brute = table.gmc("Brute", hp=6)
    table.battle(Brute="the_smooth")
    return brute


def screen(table):
    return table.screen.get("screen").text


def card(table):
    found = re.search(r'<section class="ending.*</section>', screen(table), re.DOTALL)
    return " ".join(re.sub(r"<[^>]+>", " ", found[0]).split()) if found else ""


def fell_the_brute(table, ash):
    table.play(table.ana, ash, "6 6 / 10 10", "6/10")
    table.resolve()


def test_it_shows_who_is_ready_and_no_chip_for_bold(table, ash, brute):
    bree = table.pc("Bree", table.ben, mood="sullen")
    table.gm.does("add_to_cast", table.round.encounter.scene, character=bree)
    table.play(table.ana, ash, "1 2 / 8 9")
    shown = table.screen.reads("screen")
    assert "Waiting for Bree Ash Ready Bree Choosing 1 of 2 ready" in shown
    assert "Sullen" in shown
    assert "Bold" not in shown


def test_the_rows_mark_who_acts_and_who_is_struck(table, ash, brute):
    table.play(table.ana, ash, "1 2 / 8 9")
    table.gm.does("count_on", table.round, beat="3/4")
    marks = re.findall(r'fighter-mark (\w+)"\s+id="mark-(\d+)', screen(table))
    assert marks == [("struck", str(ash.pk)), ("acts", str(brute.pk))]
    assert "Next Ash attacks Brute" in table.screen.reads("screen")
    assert '<svg x="85%" width="15%">' in screen(table)


def test_a_count_shows_two_tokens_and_then_how_many_more(table):
    pcs = [table.pc(name) for name in ("Ash", "Bree", "Cole", "Dara")]
    table.gmc("Brute")
    table.battle(Brute="the_smooth")
    for pc in pcs:
        table.play(table.gm, pc, "2 / 9")
    on_nine = re.search(r'<li id="at-9".*?</li>', screen(table), re.DOTALL)[0]
    assert on_nine.count("count-token ") == 2
    assert ">+2<" in on_nine


def test_a_long_name_keeps_its_number_in_a_headline(table, ash):
    name = "Crossbowman of the Salt Guild 12"
    table.gmc(name)
    table.battle(**{name: "the_smooth"})
    table.play(table.ana, ash, "1 2 / 8 9")
    table.gm.does("count_on", table.round, beat="3/4")
    assert "Crossbowman of the S… 12 hits Ash" in table.screen.reads("screen")


def test_the_card_follows_the_last_blow_the_end_and_each_undo(table, ash, brute):
    won = "After 1 round The party wins Ash Fell Brute"
    fell_the_brute(table, ash)
    assert card(table) == won
    table.gm.does("end_encounter", table.round.encounter)
    assert card(table) == won
    assert 'id="scene"' in screen(table)
    table.gm.does("undo", table.last_entry)
    assert card(table) == won
    assert 'id="arena"' in screen(table)
    table.gm.does("undo", table.last_entry)
    assert card(table) == ""


def test_the_card_goes_with_the_next_thing_that_is_done(table, ash, brute):
    table.gm.does("end_encounter", table.round.encounter)
    assert card(table) == "After 1 round The Battle is over Ash Nobody is down"
    table.gm.does("force_mood", ash, mood="enraged")
    assert card(table) == ""


def test_the_card_neither_names_nor_hints_at_someone_hidden(table, ash, brute):
    scene = table.round.encounter.scene
    lurker = table.gmc("Lurker")
    table.gm.does("add_to_cast", scene, character=lurker)
    table.gm.does("mask", table.appearance(scene, lurker), hidden="on")
    fell_the_brute(table, ash)
    assert not RoundStore(table.round).fight.decided
    assert card(table) == "After 1 round The party wins Ash Fell Brute"
    assert "Lurker" not in screen(table)


def test_a_chase_has_a_moment_for_its_gap_and_ends_on_who_got_away(table, ash):
    scene = table.scene("The market", table.gmc("Thief"), start=True)
    table.gm.does("start_encounter", scene, conflict="chase", quarry="foes", lead=20, escape=30)
    table.gm.does("play_defaults", table.round)
    table.resolve()
    assert "beat-gap" in screen(table)
    table.gm.does("set_gap", table.round, gap=30)
    assert card(table) == "After 1 round The foes get away Thief Nobody is down"


def test_a_phone_is_told_how_it_went_before_and_after_the_gm_ends_it(table, ash, brute):
    told = "The party wins After 1 round · Fell: Brute"
    assert told not in table.ana.reads("play")
    fell_the_brute(table, ash)
    assert told in table.ana.reads("play")
    table.gm.does("end_encounter", table.round.encounter)
    assert told in table.ana.reads("play")


def test_nobody_has_won_before_anything_has_happened(table, ash, brute):
    scene = table.round.encounter.scene
    table.gm.does("end_encounter", table.round.encounter)
    table.gm.does("adjust", brute, threshold="skep", amount=-40)
    table.gm.does("start_encounter", scene, conflict="reason")
    assert RoundStore(table.round).fight.decided
    assert card(table) == ""


def test_a_gmcs_name_is_not_read_as_a_target_of_the_pc_before_it():
    tiles = [
        SimpleNamespace(who=who, plan=plan, state=TileState.NEXT)
        for who, plan in (("Ash", "hits Brute"), ("Hound", ""))
    ]
    assert next_up(SimpleNamespace(tiles=tiles)) == "Ash hits Brute; Hound"


def test_of_two_falls_at_once_the_pcs_fills_the_screen():
    falls = [
        Moment(kind=MomentKind.FALL, headline=side, target=Face(1, "Someone", side))
        for side in ("foes", "party")
    ]
    assert BeatMoments(tuple(falls)).lead.headline == "party"


@pytest.mark.parametrize(
    ("feet", "shown"), [(2, "⅔ yard"), (3, "1 yard"), (4, "1⅓ yards"), (18, "6 yards")]
)
def test_every_distance_is_in_yards(feet, shown):
    assert " ".join(in_figures(feet)) == shown
