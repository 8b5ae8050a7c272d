"""Abilities in the Step rules, through the pages."""

import pytest

from play.step.models import StepRoll
from rules.step.sheet import DEAD, INCAPACITATED
from tests.abilities.cast import apply, cell_of, due, give, waiting
from tests.step.table import StepTable


@pytest.fixture
def table(db, dice):
    return StepTable(dice)


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapons="Sword")


def in_scene(table, cell):
    troll = give(table, table.gmc("Troll"), cell)
    table.scene("The bridge", troll, start=True)
    return troll


def test_the_editor_makes_an_ability(table):
    troll = table.gmc("Troll")
    effect = {"who": "other", "does": "condition", "name": "Sick", "steps": -2, "lasts": "scene"}
    rows = {f"effect1-{name}": value for name, value in effect.items()}
    table.gm.saves("edit_ability", troll, name="Stench", moment="on_wounding", **rows)
    assert (
        cell_of(table, troll) == "Stench (on wounding) [other: gains Sick (−2 Steps, this scene)]"
    )


def test_each_round_reminds_without_stopping(table, ash):
    troll = give(table, table.gmc("Troll"), "Regenerates (round start) [heals 1 Wound]")
    table.gm.does("set_wounds", troll, level=2)
    table.combat(troll, reflexes=(7, 2))
    table.acts(table.ana, ash, last="on")
    table.acts(table.gm, troll, last="on")
    assert (table.fight.combat.round, len(due())) == (2, 2)


def test_a_rounds_reminder_does_not_come_back_in_the_next_combat(table, ash):
    troll = give(table, table.gmc("Troll"), "Roars (round start)")
    scene = table.combat(troll, reflexes=(7, 2))
    table.gm.does("end_encounter", table.clash.encounter)
    assert "starts the round" not in table.gm.reads("play")
    table.gm.does("start_encounter", scene)
    assert due() == [("Roars", None)]


def test_healing_is_not_saved_up_while_the_gmc_is_unhurt(table, ash):
    troll = give(table, table.gmc("Troll"), "Regenerates (round start) [heals 1 Wound]")
    table.combat(troll, reflexes=(7, 2))
    assert due() == []


def test_a_troll_that_rises_after_the_deciding_blow_is_back_in_the_combat(table, ash):
    troll = give(table, table.gmc("Troll"), "Rises (at zero) [heals 4 Wounds]")
    table.combat(troll, reflexes=(7, 2), guard="never")
    table.gm.does("set_wounds", troll, level=4)
    table.dice.will_show(6, 7, 4, 2)
    table.acts(table.ana, ash, "attack", target=troll)
    assert (table.fight.decided, due()) == (True, [("Rises", "Ash")])
    apply(table)
    assert not table.fight.decided


def test_playing_the_gmcs_turns_stops_for_an_ability_that_asks(table):
    troll = give(table, table.gmc("Troll", weapons="Club"), "Drinks (on wounding, stops)")
    imp, victim = table.gmc("Imp"), table.gmc("Guard")
    table.pc("Ash", table.ana)
    scene = table.combat(troll, imp, victim, reflexes=(2, 7, 6, 3), guard="never")
    table.gm.does("take_side", table.appearance(scene, victim), side="party")
    table.gm.does("remove_from_cast", table.appearance(scene, table.fight.fighters[0].id))
    table.dice.will_show(7, 5, 2)
    table.push("attack")
    assert due() == [("Drinks", "Guard")]
    assert not table.fight.turn(imp.pk).done
    with pytest.raises(AssertionError, match="Play has stopped"):
        table.push("attack")


def test_a_hazard_outside_combat_reminds(table):
    troll = in_scene(table, "Bursts (at zero)\nSmokes (on being wounded)")
    table.gm.post("endanger", who=troll, source="amount", number=60, harm="other")
    assert due() == [("Smokes", None), ("Bursts", None)]


def test_a_gmc_who_is_killed_outright_can_rise(table):
    troll = in_scene(table, "Rises (at zero) [heals 3 Wounds]")
    table.gm.does("set_wounds", troll, level=DEAD)
    apply(table)
    assert table.sheet(troll).wounds == 3


def test_wounds_from_an_ability_stop_at_incapacitated(table, ash):
    troll = in_scene(table, "Crushes [other: takes 4 Wounds; other: takes 4 Wounds]")
    table.gm.does("use_ability", troll, name="Crushes", other=ash)
    assert table.sheet(ash).wounds == INCAPACITATED


def test_damage_goes_against_toughness_and_spares_the_dead_a_test(table, ash):
    troll = in_scene(table, "Blasts [other: 99 damage; other: Pain test at 7]")
    table.gm.does("use_ability", troll, name="Blasts", other=ash)
    assert (table.sheet(ash).wounds, waiting()) == (DEAD, [])


def test_a_condition_has_its_term(table, ash):
    troll = in_scene(table, "Venom [other: gains Numb (-1 Step, 1 day)]")
    table.gm.does("use_ability", troll, name="Venom", other=ash)
    assert [(each.steps, each.minutes) for each in table.sheet(ash).conditions] == [(-1, 1440)]


def test_a_horror_test_is_asked_of_the_player(table, ash):
    troll = in_scene(table, "Dread [other: Horror test at 7]")
    table.gm.does("use_ability", troll, name="Dread", other=ash)
    assert StepRoll.objects.get(character=ash).task.difficulty == 7
    assert "Horror test" in table.ana.reads("play")
