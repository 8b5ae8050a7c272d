"""The odds of a blow, against every throw of the dice."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from rules.step import steps, wounds
from rules.step.combat import blows, flow, prospects, turns
from rules.step.combat.events import AttackResult, Defence
from rules.step.dice import Throw
from rules.step.sheet import DEAD, INCAPACITATED
from rules.step.tables import Style
from tests.step.cast import ASH, GOB, Scrap, house, sheet


def throws(dice):
    """Every throw and its chance, as far as a third bonus die."""
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        throw, chance = Throw(dice, faces), Fraction(1, prod(dice))
        if not throw.critical:
            yield throw, chance
            continue
        for tens, face in product(range(3), range(1, 10)):
            yield throw.but(bonus=(*[10] * tens, face)), chance / 10 ** (tens + 1)


def close_to(chance):
    return pytest.approx(float(chance), abs=0.001)


@pytest.mark.parametrize("cruel", [False, True])
@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        ("Sword", sheet()),
        ("Sword", sheet(armor="Chain", wounds=2)),
        ("Unarmed", sheet(wounds=4)),
        ("Crossbow", sheet(wounds=5)),
    ],
)
def test_the_harm_of_a_hit_is_that_of_every_damage_and_toughness_roll(weapon, target, cruel):
    fight = Scrap(sheet(weapons="Sword; Crossbow"), target, tables=house(cruel=cruel)).fight
    used = turns.in_hand(fight, fight[ASH], weapon)
    armed = used.style is not Style.UNARMED
    injuries = [
        (wounds.injury(target, fight.tables, damage.total, toughness, armed), one * other)
        for damage, one in throws(steps.damage(fight[ASH].sheet, fight.tables, used).dice)
        for toughness, other in throws(steps.toughness(target, fight.tables, used.harm).dice)
    ]

    def chance(that):
        return sum(likely for injury, likely in injuries if that(injury))

    harm = prospects.harm(fight, fight[ASH], fight[GOB], used)
    assert float(harm.hurts) == close_to(chance(lambda injury: injury.wounds))
    assert float(harm.fells) == close_to(chance(lambda injury: injury.after >= INCAPACITATED))
    assert float(harm.kills) == close_to(chance(lambda injury: injury.after == DEAD))
    assert chance(lambda injury: injury.wounds > harm.wounds) < 0.5
    assert chance(lambda injury: injury.wounds >= harm.wounds) >= 0.499


@pytest.mark.parametrize("weapon", ["Sword", "Bow"])
@pytest.mark.parametrize("defence", [Defence.DODGE, Defence.PARRY, Defence.BLOCK])
def test_the_chance_of_a_hit_is_that_of_every_attack_and_defence_roll(weapon, defence):
    target = sheet("Shield 3", weapons="Sword", shield="Buckler")
    scrap = Scrap(sheet(weapons=weapon), target).in_cast_order().does(turns.attack, ASH, GOB)
    option = scrap.options[defence]
    told = prospects.chance_of_a_hit(scrap.fight, flow.choice(scrap.fight), option)
    defended = blows.defend(scrap.fight, defence)
    hits = 0
    for guard, one in throws(option.step.dice):
        guarded = flow.supply(defended, flow.needs(defended)[0], guard)
        [due] = flow.needs(guarded)
        for attack, other in throws(due.step.dice):
            if flow.supply(guarded, due, attack).events[-1].result is AttackResult.HIT:
                hits += one * other
    assert float(told) == close_to(hits)


@pytest.mark.parametrize(
    ("skills", "weapons", "best"),
    [
        ("Ranged 3", "Dagger; Bow", "Bow"),
        ("Melee Weapon 2", "Bow; Sword", "Sword"),
        ("", "Axe; Sword", "Axe"),
        ("", "Club; Crossbow", "Crossbow"),
        ("Ranged 2", "Crossbow", "Crossbow"),
    ],
)
def test_a_pc_starts_on_the_best_weapon(skills, weapons, best):
    fight = Scrap(sheet(skills, weapons)).fight
    assert turns.offered_weapon(fight, fight[ASH]).name == best


def test_a_fighter_keeps_to_the_weapon_last_used():
    scrap = Scrap(sheet("Ranged 3", "Dagger; Bow")).in_cast_order()
    fight = scrap.does(turns.attack, ASH, GOB, "Dagger").fight
    assert turns.offered_weapon(fight, fight[ASH]).name == "Dagger"
