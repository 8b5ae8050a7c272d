"""Picking up, throwing and losing weapons."""

import pytest

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight import declaring, planning, rounds, suitability, weapons
from rules.sixten.fight.outcomes import ActResult
from rules.sixten.fight.overrides import FighterCounter, with_figure
from rules.sixten.fight.state import Exit
from rules.sixten.fight.uses import Use
from rules.sixten.sheet import WeaponQuality
from tests.rules.fighters import cast, doing, intent, played, points, results, shown

KNIGHT = {"deed": 1, "hp": 20, "weapon": "legendary", "weapon_name": "Dawn"}
BRUTE = {"deed": 1, "hp": 20}
THROWER = {"can": "athletics:throw"}


def disarmed(**ash):
    return rounds.next_round(played(cast(Ash=ash, Knight=KNIGHT), Ash=["2/3 disarm"]))


def test_a_picked_up_weapon_keeps_its_quality_and_its_owner_loses_it():
    fight = played(disarmed(), Ash=["1/2 pick_up"])
    assert fight[1].sheet.gear.weapon_label == "Dawn (legendary)"
    assert fight[2].sheet.gear.weapon is WeaponQuality.NONE


def test_it_lifts_the_cap_from_the_next_beat_and_adds_its_die_from_the_next_roll():
    fight = played(disarmed(), Ash=["5/6 pick_up", "5/6 attack", "5/7 attack"])
    assert points(fight, "Knight")[0] == 20 - 3 - 5
    fight = declaring.with_defaults(rounds.next_round(fight))
    assert str(declaring.pool(fight, fight[1]).total) == "1d6/2d10"


def test_a_weapon_can_be_picked_up_in_the_beat_in_which_it_drops():
    fight = played(cast(Ash={}, Bree={}, Knight=KNIGHT), Ash=["2/3 pick_up"], Bree=["2/3 disarm"])
    assert fight[1].armed


def test_a_weapon_that_is_still_in_hand_cannot_be_picked_up():
    fight = played(cast(Ash={}, Knight=KNIGHT), Ash=["2/3 pick_up"])
    assert (results(fight), fight[2].armed) == ([ActResult.NO_EFFECT], True)


def test_whoever_comes_second_finds_the_weapon_gone():
    fight = played(disarmed(), Ash=["1/2 pick_up"], Knight=["1/3 draw"])
    assert (results(fight)[1], fight[2].armed) == (ActResult.NO_EFFECT, False)


def test_the_weapon_of_someone_who_has_fallen_can_be_picked_up():
    fight = cast(Ash={}, Knight=KNIGHT | {"hp": 3})
    assert played(fight, Ash=["3/4 attack", "1/9 pick_up"])[1].armed


def test_a_weapon_stays_behind_when_its_owner_flees():
    fight = disarmed()
    fight = fight.with_fighter(fight[2].with_stance(exit=Exit.FLED))
    assert played(fight, Ash=["1/2 pick_up"])[1].armed


def test_a_pcs_former_weapon_goes_among_the_belongings():
    fight = played(disarmed(weapon="good", weapon_name="Mallet"), Ash=["1/2 pick_up"])
    assert [item.name for item in fight[1].sheet.items] == ["Mallet"]


def test_two_who_are_disarmed_can_each_take_the_others():
    fight = cast(Ash={"weapon": "good", "weapon_name": "Mallet"}, Knight=KNIGHT)
    fight = played(fight, Ash=["2/3 disarm", "1/5 pick_up"], Knight=["2/3 disarm", "1/6 pick_up"])
    assert [each.sheet.gear.weapon_name for each in fight.cast] == ["Dawn", "Mallet"]
    assert fight[1].sheet.items == ()


def test_each_throw_takes_a_throwing_weapon_and_then_the_one_in_hand():
    fight = doing(cast(Ash=THROWER | {"missiles": 1, "weapon": "plain"}, B=BRUTE), Ash="throw_at")
    fight = played(fight, Ash=["5/6 throw", "5/7 throw", "5/8 throw"])
    assert results(fight) == [ActResult.HIT, ActResult.HIT, ActResult.NOTHING_TO_THROW]
    assert weapons.unattended(fight[1])


def test_a_fighter_who_is_disarmed_first_cannot_throw_the_weapon():
    fight = doing(cast(Ash=THROWER | {"weapon": "plain"}, Brute=BRUTE), Ash="throw_at")
    fight = played(fight, Ash=["5/7 throw"], Brute=["2/3 disarm"])
    assert (results(fight)[1], points(fight, "Brute")[0]) == (ActResult.NOTHING_TO_THROW, 20)
    assert declaring.approaches(fight, fight[1])["throw_at"] == suitability.NONE_CARRIED


def test_an_archer_who_is_disarmed_cannot_shoot_until_the_bow_is_back():
    fight = cast(Ash={"can": "grace:archery", "weapon": "plain"}, Brute=BRUTE)
    fight = played(doing(fight, Ash="archery"), Ash=["5/7 shoot"], Brute=["2/3 disarm"])
    assert results(fight)[1] is ActResult.NO_BOW
    fight = played(doing(rounds.next_round(fight), Ash="battle"), Ash=["1/2 draw"])
    assert declaring.approaches(fight, fight[1])["archery"] == ""


@pytest.fixture
def knives():
    ash = THROWER | {"missiles": 1, "weapon": "plain"}
    return declaring.with_defaults(cast(Ash=ash, Brute=BRUTE), {1: "throw_at"})


def test_the_hardest_sets_get_the_throwing_weapons_and_the_weapon_stays_in_hand(knives):
    planned = planning.intents(knives, knives[1], [Set(2, 3), Set(6, 9), Set(1, 10)])
    assert [each.use for each in planned] == [Use.HURL, Use.THROW, Use.HURL]


def test_with_none_left_the_default_is_no_longer_to_throw(knives):
    fight = declaring.with_defaults(rounds.next_round(played(knives, Ash=["5/6 throw"])))
    assert fight[1].stance.approach == "battle"


def test_a_plan_throws_no_more_weapons_than_there_are(knives):
    planned = [intent(knives, "Ash", text) for text in ("5/6 throw", "4/7 throw", "1/8 hurl")]
    planned = planning.replan(knives[1], planned, 2, intent(knives, "Ash", "1/8 throw"))
    assert [each.use for each in planned] == [Use.THROW, Use.HURL, Use.THROW]


def test_a_set_on_the_count_cannot_throw_a_weapon_that_another_will(knives):
    fight = shown(knives, Ash=["5/6 throw", "4/7 throw", "1/8 hurl"])
    with pytest.raises(RuleError, match="all the weapons"):
        planning.change_use(fight, fight.acts[2], Use.THROW, 2)


def test_the_gm_can_hand_anyone_throwing_weapons():
    brute = with_figure(cast(Brute=BRUTE)[1], FighterCounter.MISSILES, 4)
    assert weapons.throwable(brute) == 4
