"""Of a hidden GMC the table learns what it feels, and never the dice."""

import re

import pytest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.models import Character
from encounters.sixten.board import Board
from encounters.sixten.round_store import RoundStore
from play.sixten.models import SkillRoll


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, action=2, battle=2, hp=20, memories=["Home"])


@pytest.fixture
def sniper(table, ash):
    """Hidden, and about to pull 3/4. The Guard, in view, pulls nothing."""
    sniper = table.gmc("Sniper")
    table.gmc("Guard")
    current = table.battle(Sniper="the_smooth", Guard="the_screwup")
    table.gm.does("mask", table.appearance(current.encounter.scene, sniper), hidden="on")
    return sniper


def next_beat(table):
    beat = RoundStore(table.round).fight.next_beat[0].set
    table.gm.does("count_on", table.round, beat=beat)


def sent(table):
    pages = [table.ana.get("play"), table.ana.get("log"), table.screen.get("screen")]
    return "".join(page.content.decode() for page in pages)


def dice_of_the_sniper_in(html):
    return re.findall(r'(?<![\d/])3/4(?![\d/])|data-at="4"|3 on the d6|a 3 is not', html)


def test_a_latecomer_is_told_only_of_beats_that_the_table_saw(table, ash, sniper):
    table.gm.does("plan_use", table.round, sniper, place=0, dice="3/4", use="dodge")
    table.play(table.ana, ash, "1 2 / 2 9", "1/2 2/9")
    next_beat(table)
    table.gm.does("add_to_cast", table.round.encounter.scene, character=table.pc("Bree", table.ben))
    before = table.ben.reads("play")
    next_beat(table)
    assert "1/2" in before
    assert table.ben.reads("play") == before
    assert "still go off" not in before


def test_move_foe_is_asked_about_and_told_without_the_dice(table, ash, sniper):
    table.gm.does("plan_use", table.round, sniper, place=0, dice="3/4", use="move", target=ash)
    table.gm.does("correct_stance", table.round, ash, figure="dodge", value=2)
    table.play(table.ana, ash, "1 2 / 8 9")
    assert "Someone unseen is about to move Ash" in table.ana.reads("play")
    assert "Will Ash give ground?" in table.screen.reads("screen")
    assert dice_of_the_sniper_in(sent(table)) == []
    table.ana.does("hold_ground", table.round, ash, RoundStore(table.round).fight.acts[0].id)
    next_beat(table)
    assert "Someone unseen moves Ash" in table.screen.reads("screen")
    assert dice_of_the_sniper_in(sent(table)) == []


@pytest.mark.parametrize(("use", "told"), [("attack", r"hits Ash \? 3 damage"), ("grapple", "Ash")])
def test_what_is_felt_is_told_without_the_dice(table, ash, sniper, use, told):
    table.gm.does("plan_use", table.round, sniper, place=0, dice="3/4", use=use, target=ash)
    table.play(table.ana, ash, "1 2 / 8 9")
    next_beat(table)
    assert re.search(f"Someone unseen .*{told}", table.screen.reads("screen"))
    assert dice_of_the_sniper_in(sent(table)) == []
    assert "Round 1, beat 3/4" in table.log()


def test_a_blow_on_the_same_beat_as_a_pcs_is_not_put_under_those_dice(table, ash, sniper):
    table.play(table.ana, ash, "3 6 / 4 1", "3/4")
    next_beat(table)
    board = Board(RoundStore(table.round), Viewpoint(Campaign.objects.get(), is_gm=False))
    told = [(str(each.set), [one.who for one in each.told]) for each in board.banners]
    assert told == [("3/4", ["Ash"]), ("None", ["Someone unseen"])]
    shown = table.screen.get("screen").context["fight"].beats
    assert [len(beat.lead.dice) for beat in shown] == [2, 0]
    assert [tile.beat for tile in board.columns[3].tiles] == [1]
    assert not [line for line in table.log(for_gm=False) if line.startswith("3/4: Someone")]


def test_the_numbers_of_the_tiles_leave_no_gap_for_hidden_sets(table, ash, sniper):
    table.play(table.ana, ash, "1 2 / 2 9", "1/2 2/9")
    board = Board(RoundStore(table.round), Viewpoint(Campaign.objects.get(), is_gm=False))
    assert [tile.id for tile in board.tiles] == [1, 2]
    assert table.screen.get("screen").text.count("count-token ") == 2


def test_a_hidden_set_cannot_be_found_by_trying_its_number(table, ash, sniper):
    table.play(table.ana, ash, "1 2 / 8 9")
    [hidden] = [act.id for act in RoundStore(table.round).fight.acts if act.owner == sniper.pk]
    refusal = table.ana.is_refused("hold_ground", table.round, ash, hidden)
    assert refusal == table.ana.is_refused("hold_ground", table.round, ash, hidden + 50)


def test_the_table_is_not_warned_of_a_hidden_argument(table, ash, sniper):
    table.gm.does("approach", table.round, sniper, approach="argue")
    table.play(table.ana, ash, "1 2 / 8 9")
    assert "Does a memory of Ash" in table.gm.reads("play")
    assert "weighs the memories" not in sent(table)


def test_a_blow_at_a_hidden_gmc_does_not_tell_the_dodge_points(table, ash, sniper):
    guard = Character.objects.get(name="Guard")
    table.gm.does(
        "pin", table.appearance(table.round.encounter.scene, guard), profile="the_burnout"
    )
    table.gm.does("plan_use", table.round, sniper, place=0, dice="3/4", use="dodge")
    table.gm.does("aim", table.round, guard, target=sniper)
    table.play(table.ana, ash, "1 2 / 8 9")
    next_beat(table)
    next_beat(table)
    assert "−3 dodged" in table.gm.reads("play")
    assert "Guard attacks someone unseen" in table.screen.reads("screen")
    assert "dodged" not in sent(table)


def test_an_opposed_roll_does_not_show_a_hidden_rivals_set(table, ash, sniper):
    table.gm.does("call", who=[ash.pk], task="spot", rival=sniper)
    roll = SkillRoll.objects.get(character=ash)
    table.ana.does("roll_called", roll, faces="1/9")
    table.ana.does("use_check", roll)
    assert "Ash (1/9) loses to Someone unseen" in table.log(for_gm=False)
    assert dice_of_the_sniper_in(sent(table) + table.ana.reads("check", roll)) == []


def test_a_sneak_is_not_told_of_a_watcher_who_is_hidden(table):
    ash = table.pc("Ash", table.ana, can="grace:stealth")
    sniper = table.gmc("Sniper")
    current = table.battle(Sniper="the_smooth")
    table.gm.does("approach", current, sniper, approach="thought")
    table.gm.does("mask", table.appearance(current.encounter.scene, sniper), hidden="on")
    table.ana.does("approach", current, ash, approach="stealth")
    table.play(table.ana, ash, "1 / 2")
    next_beat(table)
    assert "1/2: Ash uses Stealth (noticed by Sniper, with 3/4)" in table.log()
    assert "no foe in view" in sent(table)
    assert ("noticed by" in sent(table), dice_of_the_sniper_in(sent(table))) == (False, [])
