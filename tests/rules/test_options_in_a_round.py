"""Each Option that acts in a round, on both sides."""

import pytest

from rules.errors import RuleError
from rules.sixten import forecast
from rules.sixten.dice import Set
from rules.sixten.fight import counting, declaring
from rules.sixten.fight.outcomes import ActResult, CollisionCost, CollisionRuling
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Tactic, Tally
from rules.sixten.house.options import CollisionPrice, Options
from rules.sixten.profiles import HouseProfile
from rules.sixten.skills import Skill
from tests.rules.fighters import (
    cast,
    counted_up,
    doing,
    played,
    points,
    results,
    shown,
    with_options,
)

BRUTE = {"deed": 1, "hp": 20}


def colliding(price):
    fight = with_options(cast(Ash={"hp": 13}, Brute=BRUTE), collision_price=price)
    return shown(fight, Ash=["5/5 collide"])


@pytest.mark.parametrize(
    ("price", "lost"),
    [(CollisionPrice.THREE, 3), (CollisionPrice.FACE, 5), (CollisionPrice.HALF, 6)],
)
@pytest.mark.parametrize("rulings", [{}, {1: CollisionRuling(amount=None)}])
def test_a_collisions_usual_price(price, lost, rulings):
    fight = counting.count_on(colliding(price), rulings, to_the_end=True, asking=False)
    assert points(fight, "Ash")[0] == 13 - lost


def test_with_no_usual_price_even_the_defaults_wait_for_the_gm():
    with pytest.raises(RuleError, match="Say what the collision costs Ash"):
        counting.count_on(colliding(CollisionPrice.ASK), {}, to_the_end=True, asking=False)


@pytest.mark.parametrize(
    ("ruling", "hp"),
    [(CollisionRuling(amount=1), 12), (CollisionRuling(CollisionCost.NARRATE, None), 13)],
)
def test_the_gm_then_names_it(ruling, hp):
    assert points(counted_up(colliding(CollisionPrice.ASK), {1: ruling}), "Ash")[0] == hp


@pytest.mark.parametrize(("lost", "hp"), [(False, 16), (True, 20)])
def test_a_collisions_other_sets(lost, hp):
    fight = with_options(cast(Ash={}, Brute=BRUTE), collision_loses_sets=lost)
    fight = played(fight, Ash=["2/3 attack", "5/5 collide", "2/9 attack"])
    assert (points(fight, "Brute")[0], points(fight, "Ash")[0]) == (hp, 7)


@pytest.mark.parametrize(("cap", "lessons"), [(10, (Skill.BATTLE,)), (5, ())])
def test_a_collision_teaches_only_below_the_skill_cap(cap, lessons):
    fight = with_options(cast(Ash={"battle": 5}, Brute=BRUTE), skill_cap=cap)
    assert played(fight, Ash=["5/5 collide"])[1].sheet.lessons == lessons


@pytest.mark.parametrize(("every_hit", "eq"), [(False, 10), (True, 9)])
def test_a_loved_ones_blow_that_does_not_wound(every_hit, eq):
    fight = cast(Ash={"loves": ["Brute"], "armor": 3}, Brute=BRUTE)
    fight = played(with_options(fight, every_loved_hit_hurts=every_hit), Brute=["3/4 attack"])
    assert points(fight, "Ash") == (10, 10, eq)


@pytest.mark.parametrize(
    ("gmcs_only", "speaker", "eq"),
    [(False, "Bree", 6), (True, "Bree", 7), (False, "Siren", 6), (True, "Siren", 6)],
)
def test_a_loved_ones_persuasion(gmcs_only, speaker, eq):
    fight = cast(Ash={"loves": ["Bree", "Siren"]}, Bree={}, Siren=BRUTE)
    fight = doing(with_options(fight, only_gmcs_sway_by_love=gmcs_only), **{speaker: "persuade"})
    assert points(played(fight, **{speaker: ["3/4 persuade Ash"]}), "Ash")[2] == eq


@pytest.mark.parametrize(("strict", "pulls"), [(False, 4), (True, 2)])
def test_a_gmcs_pulls(strict, pulls):
    fight = cast(Ash={}, Brute={"deed": 2, "mood": "enraged", "weapon": "legendary"})
    fight = declaring.with_defaults(with_options(fight, strict_pulls=strict))
    assert declaring.pulls(fight, fight[2]).total == pulls


@pytest.mark.parametrize(
    ("strict", "result"), [(False, ActResult.TOOK_DIE), (True, ActResult.NO_EFFECT)]
)
def test_a_grapple_claims_a_pull_only_where_it_takes_one(strict, result):
    fight = with_options(cast(Ash={}, Brute=BRUTE), strict_pulls=strict)
    assert results(played(fight, Ash=["3/4 grapple"])) == [result]


@pytest.mark.parametrize("approach", ["archery", "bludgeon", "throw_at"])
@pytest.mark.parametrize(("for_all", "d6s"), [(False, 1), (True, 2)])
def test_a_weapons_dice(approach, for_all, d6s):
    ash = {"can": "grace:archery athletics:pummel athletics:throw", "weapon": "good"}
    fight = with_options(cast(Ash=ash, Brute=BRUTE), weapon_dice_for_all=for_all)
    fight = doing(fight, Ash=approach)
    assert declaring.pool(fight, fight[1]).total.d6 == d6s


@pytest.mark.parametrize(("counts", "hp"), [(False, 7), (True, 10)])
def test_a_dodge_against_a_blow_of_its_own_beat(counts, hp):
    fight = with_options(cast(Brute=BRUTE, Ash={}), dodge_stops_own_beat=counts)
    assert points(played(fight, Brute=["3/7 attack"], Ash=["3/7 dodge"]), "Ash")[0] == hp


@pytest.mark.parametrize(("counts", "asked"), [(False, 0), (True, 1)])
def test_such_a_dodge_can_be_given_up_to_stay(counts, asked):
    fight = with_options(cast(Brute=BRUTE, Ash={}), dodge_stops_own_beat=counts)
    assert len(counting.questions(shown(fight, Brute=["3/7 move"], Ash=["3/7 dodge"]))) == asked


def tally(fight, **more):
    setup = forecast.setup(fight.cast, Conflict.BATTLE, Tactic.SPREAD, Tactic.SPREAD, **more)
    found = Tally()
    for _ in range(40):
        found = forecast.one_more(setup, found)
    return found


def duel():
    return cast(Ash={"hp": 4}, Brute={"deed": 1, "hp": 12, "profile": "The Screwup"})


def test_the_forecast_charges_the_campaigns_price_for_a_collision():
    assert tally(duel(), options=Options(collision_price=CollisionPrice.HALF)) != tally(duel())


def test_the_forecast_has_no_gm_to_ask_and_charges_three():
    assert tally(duel(), options=Options(collision_price=CollisionPrice.ASK)) == tally(duel())


@pytest.mark.parametrize("at_random", [False, True])
def test_the_forecast_draws_a_place_in_the_profile_only_where_the_campaign_does(at_random):
    drawn = tally(duel(), options=Options(random_place=at_random), coming=[2])
    assert (drawn != tally(duel())) is at_random


def test_the_forecast_deals_house_profiles():
    deadly = HouseProfile(id="deadly", name="Deadly", entries=(Set(3, 4),) * 15)
    fight = duel()
    fight = fight.with_fighter(fight[2].but(profile=None))
    assert tally(fight, profiles=[deadly]).rounds.keys() <= {1, 2}
