from fractions import Fraction
from functools import reduce
from random import Random

import pytest

from rules import ability_cell
from rules.errors import RuleError
from rules.forecast import MAX_ROUNDS, Tally, interval
from rules.sides import Side
from rules.step import ability_effects, forecast, odds
from rules.step.abilities import StepAbility
from rules.step.combat import prospects
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Combatant
from rules.step.forecast import StepTactic
from rules.step.tables import AVERAGE, DEFAULTS
from tests.abilities.cast import give
from tests.step.cast import ASH, GOB, house, sheet
from tests.table import text_of
from tests.tuning.pages import field


def duel(ash=None, gob=None, cell="", tables=DEFAULTS, **ways):
    abilities = ability_cell.read(cell, StepAbility, ability_effects.read) if cell else ()
    gob = (gob or sheet(weapons="Sword")).but(is_gmc=True, abilities=abilities)
    cast = [
        Combatant(ASH, ash or sheet(weapons="Sword"), Side.PARTY),
        Combatant(GOB, gob, Side.FOES),
    ]
    return forecast.setup(cast, tables, **ways)


def tally(setup, runs=12):
    return reduce(lambda so_far, _: forecast.one_more(setup, so_far), range(runs), Tally())


def test_the_margin_holds_a_chance_that_the_exact_odds_give():
    """The goblin is at Step 0, so it can neither attack nor defend."""
    setup = duel(sheet("Melee Weapon 2", "Sword"), sheet(wounds=4))
    ash, gob = setup.fight.fighters
    hits = odds.chance(DEFAULTS.dice(5), DEFAULTS.difficulty(AVERAGE))
    exact = hits * prospects.harm(setup.fight, ash, gob, ash.sheet.weapons[0]).fells
    found = tally(setup, 300)
    low, high = interval(found.rounds[1], found.runs)
    assert Fraction(1, 2) < low < exact < high
    assert (found.wins, found.falls) == (300, {ASH: 0})


def test_even_a_gmc_uses_its_best_weapon_and_loads_it():
    setup = duel(gob=sheet("Ranged 3", "Dagger, Crossbow"))
    assert setup.fight.stance(GOB).weapon == "crossbow"
    assert tally(setup).wins < tally(duel(gob=sheet("Ranged 3", "Dagger"))).wins


def test_tactics_an_ambush_armor_and_the_house_tables_each_change_the_outcome():
    setups = [
        duel(),
        duel(party=StepTactic.ALL_OUT),
        duel(ambush=Ambush(Side.FOES, 7)),
        duel(ash=sheet(weapons="Sword", armor="Chain")),
        duel(tables=house(cruel=True)),
    ]
    found = list(map(tally, setups))
    assert [found.count(each) for each in found] == [1] * len(setups)
    assert tally(duel()) == found[0]


@pytest.mark.parametrize("effect", ["takes 5 Wounds", "99 damage", "Step 40 damage"])
def test_an_ability_at_the_rounds_start_falls_on_the_gmcs_target(effect):
    found = tally(duel(cell=f"Gaze (round start, stops) [other: {effect}]"), runs=3)
    assert (found.falls, found.rounds) == ({ASH: 3}, {1: 3})


def test_a_failed_horror_test_leaves_its_mark():
    fight = forecast.play_out(duel(cell="Howl (round start) [other: Horror test at 99]"), Random(0))
    assert [each.name for each in fight[ASH].sheet.conditions] == ["Horrified"]


def test_a_gmc_gets_up_again_once():
    giant = sheet("Melee Weapon 30", "Sword", physique=30, reflexes=30)
    found = tally(duel(giant, cell="Rises (at zero, stops) [heals 6 Wounds]"), runs=3)
    assert (found.wins, found.rounds) == (3, {2: 3})


def test_a_combat_that_nobody_can_win_is_cut_short():
    found = tally(duel(sheet(wounds=4), sheet(wounds=4)), runs=1)
    assert (found.stalls, found.rounds) == (1, {MAX_ROUNDS: 1})


def test_it_takes_two_sides_on_their_feet():
    with pytest.raises(RuleError, match="someone against it"):
        duel(gob=sheet(wounds=5))


def test_a_scenes_page_leads_to_a_forecast_that_names_what_it_plays_and_leaves_out(table):
    table.pc("Ash", weapons="Dagger, Sword", armor="Leather", wounds=2)
    cell = "Venom (on wounding) [other: takes 1 Wound] | Roar [other: Horror test at 7]"
    scene = table.scene("The ford", give(table, table.gmc("Gob", weapons="Axe"), cell))
    assert table.gm.url("forecast", scene) in table.gm.get("scene", scene).content.decode()
    page = table.gm.get("forecast", scene)
    text = text_of(page)
    assert "with Ash Injured" in text
    assert "Ash Sword, Step 2 to hit and 5 for damage · Leather" in text
    assert "for damage Venom Left out “Roar” of Gob: you choose when to use it." in text
    assert "The party wins" in text_of(
        table.gm.does("forecast_more", scene, job=field(page, "job")[0])
    )
