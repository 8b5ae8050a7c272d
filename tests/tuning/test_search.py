from functools import reduce

import pytest

from rules.sixten import forecast
from rules.sixten.forecast import Tally
from rules.sixten.tuning import aims, legal_deals, lineups
from rules.sixten.tuning.aims import Aim, Difficulty
from rules.sixten.tuning.search import Search
from tests.tuning.scopes import HERO, THUG, finished, scope

CLOSE = Aim(Difficulty.CLOSE)


@pytest.fixture(scope="module")
def close_fight():
    found = scope(pinned=["Boss"], limits=(1, 5), Ash=HERO, Boss=THUG, Thug=THUG)
    return finished(Search(found, CLOSE, "seed"), fights=900)


def test_it_offers_three_different_legal_lineups_that_meet_the_aim(close_fight):
    offers = close_fight.offers
    assert len({repr(each.lineup) for each in offers}) == 3
    assert all(legal_deals.is_legal(close_fight.scope, each.lineup) for each in offers)
    assert all(2 not in each.lineup.profiles for each in offers)  # the Boss keeps the pin
    assert close_fight.has_reached_the_aim
    assert close_fight.ideas == ()


def test_an_offers_chances_are_the_plain_forecasts_and_hold_no_fight_of_the_race(close_fight):
    offer = close_fight.offers[0]
    setup = lineups.setup_of(close_fight.scope, offer.lineup)
    runs = range(offer.tally.runs)
    assert reduce(lambda so_far, _: forecast.one_more(setup, so_far), runs, Tally()) == offer.tally


def test_if_nothing_reaches_the_aim_it_finds_what_would_by_playing_it():
    found = scope(Ash=HERO, Rat=THUG)
    search = finished(Search(found, Aim(Difficulty.DESPERATE), "seed"), fights=1500)
    assert not search.has_reached_the_aim
    assert len(search.offers) == 3
    answers = [each for each in search.ideas if aims.is_met(search.aim, each.tally)]
    assert answers
    assert all(any(lineups.liberties(found, each.lineup)) for each in answers)


def test_even_on_a_very_slow_machine_there_are_three_offers():
    found = scope(Ash=HERO, Rat=THUG)
    assert len(finished(Search(found, Aim(Difficulty.EASY), "seed"), fights=1).offers) == 3


def test_it_never_takes_away_the_last_foe():
    found = scope(limits=(0, 1), Ash=HERO | {"hp": 1}, Thug=THUG)
    search = finished(Search(found, Aim(Difficulty.EASY), "seed"), fights=100)
    assert {each.lineup.numbers for each in search.offers} == {(1,)}


@pytest.mark.parametrize(
    ("aim", "changes", "is_met"),
    [
        (CLOSE, {}, True),
        (CLOSE, {"wins": 596}, True),  # it is shown as 60%
        (CLOSE, {"wins": 594}, False),
        (CLOSE, {"stalls": 100}, False),
        (Aim(Difficulty.DESPERATE), {"wins": 300}, True),
        (Aim(Difficulty.EASY), {"wins": 1000}, True),
        (Aim(Difficulty.EASY), {"wins": 1000, "casualties": 400}, False),
        (Aim(Difficulty.CLOSE, rounds=5), {}, True),
        (Aim(Difficulty.CLOSE, rounds=3), {}, False),
        (Aim(Difficulty.CLOSE, frightening=True), {"frights": 650}, True),
        (Aim(Difficulty.CLOSE, frightening=True), {"frights": 640}, False),
    ],
)
def test_an_aim_is_judged_by_its_stated_bounds(aim, changes, is_met):
    assert aims.is_met(aim, Tally(1000, 700, rounds={4: 1000}).but(**changes)) is is_met


@pytest.mark.parametrize(
    ("wins", "runs", "is_borne_out"),
    [(280, 400, True), (318, 400, False), (14, 20, False), (360, 400, False)],
)
def test_a_narrow_margin_or_a_few_fights_do_not_bear_an_aim_out(wins, runs, is_borne_out):
    assert aims.is_borne_out(CLOSE, Tally(runs, wins, rounds={4: runs})) is is_borne_out
