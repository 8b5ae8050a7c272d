from functools import reduce
from itertools import product

import pytest

from rules.errors import RuleError
from rules.sixten import forecast
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Tactic, Tally
from tests.rules.fighters import cast


def tally(runs, conflict=Conflict.BATTLE, tactic=Tactic.SPREAD, **specs):
    setup = forecast.setup(cast(**specs).cast, conflict, tactic, Tactic.SPREAD)
    return reduce(lambda so_far, _: forecast.one_more(setup, so_far), range(runs), Tally())


def test_the_margin_holds_a_chance_that_can_be_worked_out_by_hand():
    """The Smooth's 3/4 fells Ash in the first round, so she wins only by a set before it."""
    sets = [(d6, d10) for d6, d10 in product(range(1, 7), range(1, 11)) if d6 < d10]
    exact = sum((d10, -d6) < (4, -3) for d6, d10 in sets) / 60
    found = tally(600, Ash={"hp": 1}, Brute={"deed": 1, "hp": 1})
    low, high = forecast.interval(found.wins, found.runs)
    assert low < exact < high < exact + 0.05
    assert (found.falls, found.rounds) == ({1: 600 - found.wins}, {1: 600})


def test_wilsons_interval():
    assert forecast.interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert forecast.interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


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
