"""What is declared, moving, stray misses, and the GM's choice of an attack's roll."""

import pytest

from rules.errors import RuleError
from rules.step.combat import blows, flow, rounds, situation, turns
from rules.step.combat.events import ActionDeclaration, ActionKind
from rules.step.tables import DEFAULTS, MOVING, Attribute, StepModifier
from tests.step.cast import ASH, BREE, GOB, Scrap, sheet


def scrap(**spec):
    return Scrap(**spec).in_cast_order()


def shoots_at_mover(yards, *modifiers, tables=DEFAULTS):
    fight = scrap(gob=sheet(weapons="Bow"), tables=tables).does(turns.move, ASH, yards)
    return fight.does(turns.end_turn, ASH).does(turns.attack, GOB, ASH, "", modifiers).takes_it()


@pytest.mark.parametrize(("yards", "needed"), [(1, 4), (9, 4), (10, 6)])
def test_only_a_full_move_is_moving_quickly(yards, needed):
    assert shoots_at_mover(yards).rolls(1).last.difficulty == needed


def test_moving_counts_once_if_it_is_also_ticked():
    assert shoots_at_mover(10, StepModifier(MOVING, 2)).rolls(1).last.difficulty == 6


@pytest.mark.parametrize(("weapon", "needed"), [("Bow", 6), ("Sword", 4)])
def test_a_target_marked_as_moving_is_harder_only_for_a_missile(weapon, needed):
    fight = scrap(ash=sheet(weapons=weapon))
    fight.does(lambda now: now.with_stance(GOB, cover=(StepModifier(MOVING, 2),)))
    assert fight.does(turns.attack, ASH, GOB).takes_it().rolls(1).last.difficulty == needed


def test_a_house_table_can_make_a_moving_target_cost_steps():
    tables = DEFAULTS.but(modifiers=(StepModifier(MOVING, steps=-1),))
    assert shoots_at_mover(10, tables=tables).asks == (GOB, "attack", 2)


@pytest.mark.parametrize(("further", "distances"), [(True, [20, 10]), (False, [20])])
def test_a_critical_runs_further_move_is_the_runners_choice(further, distances):
    fight = scrap(ash=sheet("Running 2")).does(turns.move, ASH, 20).rolls("10 1")
    assert flow.further_move(fight.fight).actor == ASH
    fight.does(turns.run_on, further)
    assert [each.yards for each in fight.fight.combat.recent] == distances
    assert (fight.fight.turn(ASH).actions, fight.acting[0]) == (2, ASH)


def attacks(faces):
    return scrap(bree=sheet()).does(turns.attack, ASH, GOB).takes_it().rolls(faces)


def test_a_miss_can_be_ruled_to_wound_someone_else_once():
    fight = attacks(2).does(blows.stray, BREE)
    assert fight.asks == (ASH, "damage", 6)
    assert fight.rolls("3 4", 3).sheet(BREE).wounds == 2
    assert blows.bystanders(fight.fight) == []


@pytest.mark.parametrize(("faces", "victim"), [(5, BREE), (2, GOB), (2, ASH)])
def test_only_a_miss_strays_and_only_to_a_third(faces, victim):
    with pytest.raises(RuleError, match="cannot hit them"):
        attacks(faces).does(blows.stray, victim)


def test_a_miss_can_stray_until_the_end_of_the_next_round():
    fight = attacks(2).next_round()
    assert [each.id for each in blows.bystanders(fight.fight)] == [BREE]
    assert blows.bystanders(fight.next_round().fight) == []


@pytest.mark.parametrize(
    ("attribute", "skill", "step"),
    [(Attribute.PHYSIQUE, "", 6), (None, "Acrobatics", 7), (Attribute.PHYSIQUE, "Acrobatics", 8)],
)
def test_the_gm_chooses_an_attacks_attribute_and_skill(attribute, skill, step):
    ash = sheet("Melee Weapon 1; Acrobatics 3", "Sword", physique=5, reflexes=4)
    fight = scrap(ash=ash).does(situation.pair, ASH, attribute, skill, False)
    assert fight.does(turns.attack, ASH, GOB).takes_it().asks == (ASH, "attack", step)


@pytest.mark.parametrize(("lasting", "step"), [(False, 2), (True, 4)])
def test_that_choice_is_for_one_attack_unless_it_is_to_last(lasting, step):
    fight = scrap(ash=sheet(physique=5)).does(situation.pair, ASH, Attribute.PHYSIQUE, "", lasting)
    fight.does(turns.attack, ASH, GOB).takes_it().rolls(1)
    assert fight.does(turns.attack, ASH, GOB).takes_it().asks == (ASH, "attack", step)


def test_loading_what_is_aimed_loses_the_aim_as_any_action_does():
    fight = scrap(ash=sheet(weapons="Crossbow")).does(turns.attack, ASH, GOB).takes_it().rolls(1)
    fight.does(turns.aim, ASH, GOB).next_round().does(turns.load, ASH)
    assert fight.fight.stance(ASH).aim is None


def test_loading_cannot_be_declared_with_nothing_to_load():
    with pytest.raises(RuleError, match="nothing to load"):
        scrap(declaring=True).does(rounds.declare, GOB, ActionDeclaration(ActionKind.LOAD))


@pytest.mark.parametrize(
    ("text", "deed"),
    [
        ("Take aim!", ActionKind.AIM),
        ("keep aiming", ActionKind.AIM),
        ("reload", None),
        ("cast a spell to spoil his aim", ActionKind.OTHER),
    ],
)
def test_a_typed_declaration_names_an_action_unless_there_is_nothing_to_load(text, deed):
    declaration = ActionDeclaration(ActionKind.OTHER, text=text)
    fight = scrap(declaring=True).does(rounds.declare, GOB, declaration).fight
    assert turns.intended(fight, fight[GOB]) is deed
