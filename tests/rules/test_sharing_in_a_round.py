"""Sets of one roll that add up, go to several categories, or are bound by Love and Hate."""

import pytest

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Set
from rules.sixten.fight import beat, declaring, planning, rounds, sharing
from rules.sixten.fight.uses import Use
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Flaw
from rules.sixten.skills import Category, HouseCategory, Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import aimed, cast, counted_up, doing, intent, played, points, shown

BRUTE = {"deed": 1, "hp": 20}
TUMBLING = HouseCategory(id="tumbling", name="Tumbling", skill=Skill.ATHLETICS)


def readings(fight):
    return [each.lines[0] for done in fight.beats for each in done.outcomes if each.lines]


@pytest.fixture
def jumper():
    return doing(cast(Ash={"action": 3, "can": "athletics:jump"}, Brute=BRUTE), Ash="jump")


@pytest.mark.parametrize("sets", ["1/2 3/5 2/9", "2/5 2/5 2/5"])
def test_three_jump_sets_are_one_jump_of_eighteen_feet(jumper, sets):
    [reading] = readings(played(jumper, Ash=[f"{dice} jump" for dice in sets.split()]))
    assert "18 feet along" in reading


def test_a_jump_is_still_made_when_its_last_set_is_cancelled(jumper):
    fight = played(jumper, Ash=["1/2 jump", "1/3 jump", "1/9 jump"], Brute=["4/5 disorient"])
    [reading] = readings(fight)
    assert "17 feet along" in reading


def test_a_jump_is_still_made_when_its_last_set_is_spent_otherwise(jumper):
    fight = beat.resolve_beat(shown(jumper, Ash=["1/2 jump", "1/9 jump"]))
    [reading] = readings(counted_up(planning.change_use(fight, fight.acts[1], Use.PASS, None)))
    assert "16 feet along" in reading


def test_two_throw_sets_are_one_throw_with_the_lower_accuracy():
    fight = doing(cast(Ash={"can": "athletics:throw"}, Bree={}, Brute=BRUTE), Ash="throw")
    fight = played(fight, Ash=["5/7 task Bree", "2/9 task Bree"])
    assert readings(fight) == [
        "It flies 16 yards if light, or 16 feet if heavy, with accuracy 2 of 6."
    ]
    assert not fight[2].sheet.has(ConditionKind.WELL_THROWN)


def test_a_task_with_one_outcome_shares_its_roll_with_other_categories():
    fight = doing(cast(Ash={"can": "athletics:preen athletics:dodge"}, Brute=BRUTE), Ash="preen")
    fight = declaring.with_defaults(fight, {1: "preen"})
    planned = planning.intents(fight, fight[1], [Set(2, 3), Set(4, 9)])
    planned = planning.replan(fight[1], planned, 0, intent(fight, "Ash", "2/3 dodge"))
    assert [each.use for each in planned] == [Use.DODGE, Use.TASK]


def test_such_a_task_takes_only_one_set_of_a_shared_roll():
    fight = doing(cast(Ash={"can": "athletics:preen athletics:dodge"}, Brute=BRUTE), Ash="dodge")
    fight = shown(fight, Ash=["2/3 dodge", "4/9 task:preen"])
    with pytest.raises(RuleError, match="Only one set counts for Preen"):
        planning.change_use(fight, fight.acts[0], Use.TASK, None, purpose="preen")
    assert counted_up(fight)[1].sheet.has(ConditionKind.ALLURING)


def test_a_category_of_another_skill_or_one_not_owned_does_not_share():
    fight = doing(cast(Ash={"can": "athletics:dodge grace:dance"}, Brute=BRUTE), Ash="dodge")
    assert sharing.tasks(fight[1]) == {}
    with pytest.raises(RuleError, match="no such category"):
        intent(fight, "Ash", "4/9 task:dance")


def test_first_aid_can_share_an_education_roll_and_is_then_used_for_the_scene():
    fight = cast(Ash={"can": "education:medicine education:legendry"}, Brute=BRUTE)
    fight = played(doing(fight, Ash="recall"), Ash=["2/5 heal", "3/6 heal"], Brute=["3/4 attack"])
    assert points(fight, "Ash")[0] == 9
    fight = doing(rounds.next_round(fight), Ash="recall")
    assert not planning.may_use(fight[1], Use.HEAL)


def tumbler(**ash):
    fight = cast(Ash=ash, Brute=BRUTE)
    categories = (*fight[1].sheet.categories, Category(Skill.ATHLETICS, TUMBLING))
    return fight.with_fighter(fight[1].but(sheet=fight[1].sheet.but(categories=categories)))


def test_a_house_category_can_be_declared_and_its_sets_are_for_the_gm_to_judge():
    fight = doing(tumbler(athletics=3), Ash="house_tumbling")
    assert declaring.pool(fight, fight[1]).total.d6 == 3
    [planned] = planning.intents(fight, fight[1], [Set(2, 3)])
    assert (planned.use, planned.field) == (Use.OTHER, TUMBLING)


def test_a_house_category_shares_a_roll_of_its_skill():
    fight = doing(tumbler(can="athletics:run"), Ash="run")
    assert intent(fight, "Ash", "2/3 other:tumbling").field == TUMBLING


def test_a_pc_cannot_declare_a_house_category_that_is_not_on_the_sheet():
    fight = cast(Ash={}, Brute=BRUTE)
    with pytest.raises(RuleError, match="not open"):
        declaring.declare_approach(fight, fight[1], "house_tumbling", [TUMBLING])


@pytest.mark.parametrize(("flaws", "pulls"), [((), 4), ((Flaw(Skill.ATHLETICS, TUMBLING),), 1)])
def test_a_gmc_has_every_house_category_and_can_have_a_flaw_in_one(flaws, pulls):
    fight = cast(Ash={}, Brute={"deed": 4, "flaws": flaws})
    brute = declaring.declare_approach(fight, fight[2], "house_tumbling", [TUMBLING])
    assert declaring.pulls(fight, brute).total == pulls


def choosing(fight, feeling=None, declines_hate=False):
    ash = declaring.with_choices(fight, fight[1], None, feeling, None, declines_hate)
    return fight.with_fighter(ash)


@pytest.fixture
def feud():
    return aimed(cast(Ash={"hates": ["Brute"]}, Brute=BRUTE, Cur=BRUTE), "Ash", "Brute")


def test_hate_dice_bind_the_sets_to_the_hated(feud):
    assert declaring.pool(feud, feud[1]).total.d6 == 2
    with pytest.raises(RuleError, match="only against the hated"):
        intent(feud, "Ash", "2/3 attack Cur")


def test_declining_them_costs_the_die_and_frees_the_sets(feud):
    fight = choosing(feud, declines_hate=True)
    assert declaring.pool(fight, fight[1]).total.d6 == 1
    assert intent(fight, "Ash", "2/3 attack Cur").target == 3


def test_the_love_die_is_not_offered_for_an_attack_on_the_only_one_who_is_loved():
    fight = aimed(cast(Ash={"loves": ["Brute"]}, Brute=BRUTE), "Ash", "Brute")
    assert (declaring.bonuses(fight, fight[1]), declaring.stand_ins(fight, fight[1])) == ({}, {})


@pytest.mark.parametrize("approach", ["first_aid", "recall"])
def test_a_roll_with_the_love_die_helps_nobody_who_is_not_loved(approach):
    ash = {"can": "education:medicine education:legendry", "loves": ["Bree"]}
    fight = doing(cast(Ash=ash, Bree={}, Cal={}, Brute=BRUTE), Ash=approach)
    fight = choosing(aimed(fight, "Ash", "Bree"), Skill.LOVE)
    assert intent(fight, "Ash", "2/3 heal Bree").target == 2
    with pytest.raises(RuleError, match="only to the loved"):
        intent(fight, "Ash", "2/3 heal Cal")


def test_a_gmcs_jump_goes_by_deed():
    fight = doing(cast(Ash={}, Brute={"deed": 3}), Brute="jump")
    [said] = readings(played(fight, Brute=["1/2 jump", "2/5 jump", "3/9 jump"]))
    assert "18 feet along" in said


def test_a_gmcs_throw_adds_up_too():
    fight = doing(cast(Ash={}, Brute={"deed": 2}), Brute="throw")
    [said] = readings(played(fight, Brute=["5/7 task", "2/9 task"]))
    assert "16 yards" in said


@pytest.mark.parametrize(
    ("declared", "six", "earned"),
    [("recall", "heal", True), ("recall", "task", False), ("first_aid", "task:recall", False)],
)
def test_a_gift_for_one_category_goes_by_the_sets_spent_on_it(declared, six, earned):
    ash = {"can": "education:medicine education:legendry", "gifts": (Gift.PRIDE_IN_HELP,)}
    fight = declaring.with_defaults(cast(Ash=ash, Brute=BRUTE), {1: declared})
    planned = [intent(fight, "Ash", f"6/9 {six}")]
    shaken = fight[1].but(sheet=fight[1].sheet.plus(Threshold.EQ, -1))
    gifts = declaring.earned_gifts(shaken, [Set(6, 9)], planned=planned)
    assert (Gift.PRIDE_IN_HELP in gifts) is earned
