from functools import reduce
from itertools import product

import pytest

from rules import ability_cell
from rules.errors import RuleError
from rules.forecast import interval
from rules.sixten import ability_effects, forecast
from rules.sixten.abilities import Ability
from rules.sixten.fight import declaring
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Tactic, Tally
from rules.sixten.forecast_gaps import gaps
from rules.sixten.gifts import Gift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.skills import Skill
from tests.rules.fighters import cast


def tally(runs, conflict=Conflict.BATTLE, tactic=Tactic.SPREAD, **specs):
    setup = forecast.setup(cast(**specs).cast, conflict, tactic, Tactic.SPREAD)
    return reduce(lambda so_far, _: forecast.one_more(setup, so_far), range(runs), Tally())


def test_the_margin_holds_a_chance_that_can_be_worked_out_by_hand():
    """The Smooth's 3/4 fells Ash in the first round, so she wins only by a set before it."""
    sets = [(d6, d10) for d6, d10 in product(range(1, 7), range(1, 11)) if d6 < d10]
    exact = sum((d10, -d6) < (4, -3) for d6, d10 in sets) / 60
    found = tally(600, Ash={"hp": 1}, Brute={"deed": 1, "hp": 1})
    low, high = interval(found.wins, found.runs)
    assert low < exact < high < exact + 0.05
    assert (found.falls, found.rounds) == ({1: 600 - found.wins}, {1: 600})


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_fight_that_nobody_can_win_is_cut_short_and_counted_as_such():
    found = tally(2, Ally={"deed": 1, "armor": 3, "side": "party"}, Brute={"deed": 1, "armor": 3})
    assert (found.stalls, found.wins, found.mean_rounds()) == (2, 0, (forecast.MAX_ROUNDS, 0))


def test_tactics_and_the_kind_of_conflict_change_the_outcome_and_a_forecast_repeats():
    specs = {"Ash": {"action": 3, "battle": 4}, "Bree": {}, "Cur": {"deed": 1}, "Sage": {"deed": 1}}
    found = [tally(10, tactic=tactic, **specs) for tactic in Tactic]
    found.append(tally(10, Conflict.REASON, **specs))
    assert [found.count(each) for each in found] == [1] * 4
    assert tally(10, **specs) == found[0]


def test_it_takes_a_party_and_someone_against_it():
    with pytest.raises(RuleError, match="someone against it"):
        tally(1, Ash={}, Bree={})


def troll_fight(cell, runs=5, ash=None, **troll):
    """Left to itself, the troll does no harm."""
    abilities = ability_cell.read(
        cell, Ability, lambda it: ability_effects.read(it, HouseEntries())
    )
    specs = {
        "Ash": {"action": 5, "battle": 5, "weapon": "plain", "hp": 40, "armor": 3} | (ash or {})
    }
    ash, troll = cast(**specs, Troll={"deed": 1, **troll}).cast
    troll = troll.but(sheet=troll.sheet.but(abilities=abilities))
    setup = forecast.setup([ash, troll], Conflict.BATTLE, Tactic.SPREAD, Tactic.SPREAD)
    return reduce(lambda so_far, _: forecast.one_more(setup, so_far), range(runs), Tally())


@pytest.mark.parametrize(
    "cell",
    [
        "Gaze (round start) [other: -40 HP]",
        "Thorns (on being wounded) [other: -40 HP]",
        "Venom (on wounding) [other: -40 HP]",
    ],
)
def test_an_ability_is_applied_at_its_moment(cell):
    found = troll_fight(cell, ash={"armor": 0}, hp=40)
    assert (found.falls, found.frights, found.rounds) == ({1: 5}, 5, {1: 5})


def test_one_that_is_at_will_is_not_played():
    assert troll_fight("Gaze [other: -40 HP]") == troll_fight("Sees in the dark")


def test_a_gmc_gets_up_again_once_and_no_other_ability_raises_the_fallen():
    rises = troll_fight("Rises (at zero) [regains all HP]", hp=20)
    assert rises.wins == 5
    assert rises.mean_rounds() > troll_fight("Sees in the dark", hp=20).mean_rounds()
    assert troll_fight("Knits (on being wounded) [+9 HP]", hp=1).rounds == {1: 5}


def test_one_abilitys_wound_sets_off_another():
    cell = "Sore (round start) [-1 HP] | Bursts (on being wounded) [-40 HP]"
    assert troll_fight(cell, ash={"battle": 0}, hp=40).rounds == {1: 5}


def test_a_free_gift_that_the_dice_earn_is_used_and_one_with_a_price_is_named_as_left_out():
    smite = HouseGift(
        id="h1",
        name="Smite",
        skill=Skill.BATTLE,
        moment=GiftMoment.AFTER_SUCCESS,
        effects=(HouseEffect(EffectKind.POINTS, number=-40, on_other=True),),
    )
    dear = smite.but(name="Dear", price=GiftPrice(eq=1))
    assert troll_fight("Big", ash={"gifts": (smite,)}, hp=40).rounds == {1: 5}
    assert 1 not in troll_fight("Big", ash={"gifts": (dear,)}, hp=40).rounds
    gifts = smite, dear, Gift.BIDE_YOUR_TIME, Gift.PRIDE_IN_HELP
    fight = declaring.with_defaults(cast(Ash={"gifts": gifts}, Troll={"deed": 1}))
    assert list(gaps(fight)) == ["Ash’s Dear and Bide Your Time: the player chooses when."]
