"""What a result outside an encounter says is what reaches the sheets."""

import re
from random import Random

import pytest

from rules.errors import RuleError
from rules.sixten import condition_stages, scene, weapons
from rules.sixten.conditions import DAY, HOUR, ConditionKind
from rules.sixten.dice import Pool, Roll, Set
from rules.sixten.effects import EffectTarget
from rules.sixten.house.options import Options
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.sheet import Flaw, Item, WeaponQuality
from rules.sixten.skills import CategoryKind, HouseCategory, Scope, Skill, Stat
from rules.sixten.tasks import catalog, gmc_pulls, opposed, untrained
from rules.sixten.tasks.base import GameFound, Participant
from rules.sixten.tasks.house import house_task
from tests.rules.fighters import sheet
from tests.rules.rollers import Rolled, adept, attempt, points, pool

NO_SET = "5,6/1,2"
SWORD = Item("Sword", Pool(d10=1), Scope(skill=Skill.BATTLE))


def total(numbers):
    return sum(map(int, re.findall(r"\d+", numbers)))


def guard(character):
    return sum(each.points for each in character.conditions)


# What a sentence can claim, and how the two sheets bear it out. Each starts with 10 of everything.
CLAIMS = {
    r"You hit for (.*?) before": lambda n, r: r.other.hp.now == max(0, 10 - total(n)),
    r"for (.*?) Eq before": lambda n, r: points(r.other)[2] == max(0, 10 - total(n)),
    r"for (.*?) Skep before": lambda n, r: points(r.other)[1] == max(0, 10 - total(n)),
    r"You have (\d+) (?:dodge )?point": lambda n, r: guard(r.me) == int(n),
    r"You catch it on (\d+)": lambda n, r: guard(r.me) == int(n),
    r"You heal (\d+) HP": lambda n, r: r.other.hp.now == 10 + int(n),
    r"You bag (\d+) day": lambda n, r: r.me.meals == 3 * int(n),
    r"you find (one thin|barely|a day)": lambda n, r: r.me.meals > 0,
    r"you find (a beast|plenty of game)": lambda n, r: r.reading.game,
    r"(You fall|You swallow water)": lambda n, r: r.me.hp.now < 10,
    r"(You collapse)": lambda n, r: r.me.has(ConditionKind.SPENT),
    r"You turn heads for (\d+)": lambda n, r: r.me.conditions[0].minutes == int(n),
    r"The catcher gets (\S+)\.": lambda n, r: r.other.conditions[0].dice.as_modifier == n,
    r"\b[Ii]n (\d+) hour": lambda n, r: r.reading.minutes == int(n) * HOUR,
    r"\bin (\d+) minute": lambda n, r: r.reading.minutes == int(n),
    r"well in (\d+) day": lambda n, r: r.other.conditions[0].minutes == int(n) * DAY,
}


def test_whatever_a_result_claims_is_on_a_sheet():
    dice = Random(610)
    seen = set()
    for task in catalog.LISTED * 25:
        size = attempt(adept(), task.key, other=adept()).pool.total
        rolled = Rolled(adept(), task.key, str(Roll().extended(size, dice)), other=adept())
        for claim, holds in CLAIMS.items():
            if found := re.search(claim, rolled.said):
                seen.add(claim)
                assert holds(found[1], rolled), (task.key, rolled.said)
    assert seen == set(CLAIMS)


def test_a_blow_with_no_target_says_that_it_changes_no_sheet():
    assert "4/5 has no target here" in Rolled(adept(), "battle", "4,6/5,5").said


@pytest.mark.parametrize(
    ("defence", "attack", "left"),
    [
        ("dodge", "archery", (7, 10, 10)),
        ("parry", "archery", (7, 10, 10)),
        ("refute", "argue", (10, 7, 10)),
        ("resist", "persuade", (10, 10, 7)),
        ("resist", "argue", (10, 3, 10)),
    ],
)
def test_a_defence_is_spent_against_blows_to_its_threshold(defence, attack, left):
    defender = Rolled(adept(), defence, "4,6/5,5").me
    assert points(Rolled(adept(), attack, "2,5/3,9", other=defender).other) == left


def test_points_that_a_blow_leaves_serve_against_the_next():
    defender = Rolled(adept(), "dodge", "4,6/5,5").me
    assert guard(Rolled(adept(armor=0), "archery", "1,6/2,2", other=defender).other) == 3


def test_a_defence_lapses_with_the_next_roll():
    defender = Rolled(adept(), "dodge", "4,6/5,5").me
    assert guard(Rolled(defender, "dodge", NO_SET).me) == 0


def test_a_defence_lapses_with_the_scene():
    defender = Rolled(adept(), "dodge", "4,6/5,5").me
    assert guard(scene.leave(defender, scene.Visit())[0]) == 0


@pytest.mark.parametrize(
    ("attack", "faces", "hp"),
    [("throw_at", "2,5/6,9", 8), ("throw_at", "4,6/5,5", 6), ("archery", "2,5/6,9", 3)],
)
def test_a_catch_stops_one_missile_that_comes_later_and_no_arrow(attack, faces, hp):
    catcher = Rolled(adept(), "catch", "4,6/5,5").me
    assert Rolled(adept(), attack, faces, other=catcher).other.hp.now == hp


def test_a_swimmer_holds_up_someone_who_is_drowning():
    drowning = EffectTarget(adept()).after(condition_stages.gain(ConditionKind.DROWNING)).sheet
    rolled = Rolled(adept(), "swim", "1,6/2,2", "1/2:swim_handle", other=drowning)
    assert rolled.other.conditions == ()


@pytest.mark.parametrize(("d6", "meals"), [(1, 1), (2, 2), (3, 3), (4, 6), (5, 0), (6, 0)])
def test_foraged_food_reaches_the_sheet(d6, meals):
    assert Rolled(adept(), "forage", f"{d6},{d6}/7,7").me.meals == meals


@pytest.mark.parametrize(("d6", "game"), [(5, GameFound(beast=True)), (6, GameFound(hunts=5))])
def test_foraging_leads_on_to_a_hunt(d6, game):
    assert Rolled(adept(), "forage", f"{d6},{d6}/7,7").reading.game == game


def test_game_is_no_use_without_archery_or_throw():
    rolled = Rolled(adept(categories=()), "forage", "6,6/7,7")
    assert (rolled.reading.game, "takes Archery or Throw" in rolled.said) == (None, True)


def test_a_failed_mountain_offers_its_ten_hours():
    assert Rolled(adept(), "climb_mountain", NO_SET).reading.minutes == 10 * HOUR


@pytest.mark.parametrize(
    ("task", "footing", "said"),
    [
        ("climb", "calm", "You climb 4 feet in 4 rounds"),
        ("climb", "deadly", "cannot climb at all"),
        ("balance", "stable", "You edge 4 feet in 4 rounds"),
        ("balance", "rough", "no headway"),
    ],
)
def test_the_untrained_go_a_foot_a_round_where_they_can(task, footing, said):
    assert said in untrained.attempt(adept(categories=()), catalog.find(task), footing, 4)


@pytest.mark.parametrize(("faces", "hp"), [("1,6/2,2", 10), (NO_SET, 4)])
def test_an_untrained_climber_who_is_shoved_dodges_or_falls(faces, hp):
    assert Rolled(adept(categories=()), "hold_on", faces, drop="6").me.hp.now == hp


def test_only_the_best_item_serves_a_roll():
    knife = SWORD.but(dice=Pool(d6=1))
    assert pool(adept().but(items=(knife, SWORD, SWORD, SWORD)), "battle") == "2d6/3d10"


def test_a_crafted_sword_in_hand_is_the_weapon_and_counts_once():
    armed = weapons.take_in_hand(adept().but(items=(SWORD, SWORD)), SWORD)
    assert (armed.gear.weapon, armed.items) == (WeaponQuality.LEGENDARY, (SWORD,))
    assert Rolled(armed, "battle", "6,6/1,1,7", other=adept()).other.hp.now == 4


def test_the_weapon_that_is_put_away_keeps_its_quality():
    armed = weapons.take_in_hand(adept(weapon="good").but(items=(SWORD,)), SWORD)
    assert weapons.take_in_hand(armed, armed.items[0]).gear.weapon is WeaponQuality.GOOD


def test_boots_cannot_be_taken_in_hand():
    boots = Item("Boots", Pool(d6=1), Scope(field=CategoryKind.STEALTH))
    with pytest.raises(RuleError, match="not a weapon"):
        weapons.take_in_hand(adept().but(items=(boots,)), boots)


@pytest.mark.parametrize(("lost", "hp"), [(False, 8), (True, 10)])
def test_option_a_collisions_other_sets(lost, hp):
    options = Options(collision_loses_sets=lost)
    rolled = Rolled(adept(), "archery", "2,4/4,9", "4/4 2/9", other=adept(), options=options)
    assert (rolled.other.hp.now, "are lost" in rolled.said) == (hp, lost)


@pytest.mark.parametrize(("higher", "verdict"), [(False, -1), (True, 1)])
def test_option_the_d10_in_an_opposed_tie(higher, verdict):
    options = Options(higher_d10_wins=higher)
    assert opposed.verdict("race", Set(5, 9), "race", Set(5, 6), options) == verdict


@pytest.mark.parametrize("task", opposed.CONTESTED)
@pytest.mark.parametrize(("higher", "best"), [(False, Set(5, 6)), (True, Set(5, 9))])
def test_option_the_d10_in_a_tie_decides_which_set_is_best(task, higher, best):
    rolled = Rolled(adept(), task, "5,5/6,9", options=Options(higher_d10_wins=higher))
    assert rolled.reading.sets == (best,)


@pytest.mark.parametrize(
    ("task", "choices", "for_all", "dice"),
    [
        ("archery", {}, False, "2d6/2d10"),
        ("archery", {}, True, "3d6/2d10"),
        ("throw_at", {}, True, "3d6/2d10"),
        ("pummel", {"with": "A bludgeon"}, True, "3d6/2d10"),
        ("pummel", {"with": "Fists"}, True, "2d6/2d10"),
        ("throw", {}, True, "2d6/2d10"),
    ],
)
def test_option_a_weapons_dice(task, choices, for_all, dice):
    options = Options(weapon_dice_for_all=for_all)
    assert pool(adept(weapon="good"), task, options=options, **choices) == dice


@pytest.mark.parametrize(("strict", "pulls"), [(False, 3), (True, 2)])
def test_option_a_gmcs_pulls(strict, pulls):
    gmc = sheet(deed=2, weapon="legendary")
    options = Options(strict_pulls=strict)
    pulled, _, _ = opposed.pull(
        gmc, scene.Visit(), Profile.THE_HULK, catalog.find("battle"), options
    )
    assert pulled.total == pulls


@pytest.mark.parametrize(("every_hit", "eq"), [(False, 10), (True, 9)])
def test_option_a_loved_ones_blow_that_does_not_wound(every_hit, eq):
    lover = adept(loves=["Ash"], armor=3)
    options = Options(every_loved_hit_hurts=every_hit)
    rolled = Rolled(adept(), "battle", "1,6/2,2", other=lover, options=options)
    assert points(rolled.other) == (10, 10, eq)


@pytest.mark.parametrize(("only_gmcs", "eq"), [(False, 5), (True, 6)])
def test_option_a_loved_pcs_persuasion(only_gmcs, eq):
    options = Options(only_gmcs_sway_by_love=only_gmcs)
    rolled = Rolled(adept(), "persuade", "4,6/5,5", other=adept(loves=["Ash"]), options=options)
    assert points(rolled.other)[2] == eq


@pytest.mark.parametrize(("cap", "teaches"), [(10, Skill.REASON), (5, None)])
def test_option_a_skills_cap(cap, teaches):
    me = adept(skills={Skill.REASON: 5})
    rolled = Rolled(me, "reason", "3,3,3,3,3/1,3", options=Options(skill_cap=cap))
    assert rolled.result.teaches is teaches


def struck_by(gmc, task, victim, masked=False):
    varr = Participant(9, "Stranger" if masked else "Varr", gmc, masked)
    options = Options(only_gmcs_sway_by_love=True)
    ash = Participant(1, "Ash", victim)
    blows = gmc_pulls.blows(varr, catalog.find(task), [Set(5, 6)], ash, options)
    return points(EffectTarget(victim).after(*blows).sheet)


@pytest.mark.parametrize(("masked", "eq"), [(False, 4), (True, 5)])
def test_a_loved_gmcs_persuasion_hurts_more_unless_in_disguise(masked, eq):
    assert struck_by(sheet(deed=1), "persuade", adept(loves=["Varr"]), masked)[2] == eq


def test_a_hating_gmc_hits_past_the_cap_of_bare_hands():
    assert struck_by(sheet(deed=1, hates=["Ash"]), "battle", adept())[0] == 6


FALCONRY = HouseCategory(id="falconry", name="Falconry", skill=Skill.GRACE)


@pytest.mark.parametrize(
    ("flaw", "task", "pulls"),
    [
        (Flaw(Skill.GRACE), catalog.find("climb"), 1),
        (Flaw(Skill.ATHLETICS, CategoryKind.CLIMB), catalog.find("climb"), 1),
        (Flaw(Skill.ATHLETICS, CategoryKind.CLIMB), catalog.find("run"), 5),
        (Flaw(Skill.GRACE, FALCONRY), house_task(FALCONRY), 1),
        (Flaw(Skill.GRACE, CategoryKind.RIDE), house_task(FALCONRY), 5),
    ],
)
def test_a_flaw_applies_by_itself_to_a_pull_for_a_task(flaw, task, pulls):
    gmc = sheet(deed=5).but(flaws=(flaw,))
    assert opposed.pull(gmc, scene.Visit(), Profile.THE_HULK, task)[0].total == pulls


def test_a_gmc_pulls_from_a_house_profile():
    entries = tuple(Set(1, 2 + place % 9) for place in range(15))
    profile = HouseProfile(id="slow", name="Slow", entries=entries)
    visit = scene.Visit(place=14)
    _, pulled, _ = opposed.pull_by_trait(sheet(deed=2), visit, profile, Stat.ACTION, False)
    assert pulled == (entries[14], entries[0])
