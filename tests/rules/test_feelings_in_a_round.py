"""What the dice of Love, Hate and allure allow a roll's sets to do."""

import pytest

from rules.errors import RuleError
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.fight import declaring, overrides, planning
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.skills import Skill
from tests.rules.fighters import aimed, cast, doing, intent, shown

BRUTE = {"deed": 1, "hp": 20}
SHEATHED = {"weapon": "plain", "sheathed": True}
TWO_SETS = [Set(2, 3), Set(4, 9)]


def choosing(fight, stand_in=None, feeling=None, declines_hate=False):
    ash = declaring.with_choices(fight, fight[1], stand_in, feeling, None, declines_hate)
    return fight.with_fighter(ash)


def uses(fight, wishes=()):
    return [each.use for each in planning.intents(fight, fight[1], TWO_SETS, wishes)]


@pytest.fixture
def feud():
    return aimed(cast(Ash={"hates": ["Brute"], **SHEATHED}, Brute=BRUTE, Cur=BRUTE), "Ash", "Brute")


@pytest.mark.parametrize("use", ["draw", "step", "other"])
def test_the_hate_die_rules_out_whatever_is_not_against_the_hated(feud, use):
    with pytest.raises(RuleError, match="only against the hated or on dodging"):
        intent(feud, "Ash", f"2/3 {use}")


@pytest.mark.parametrize("use", ["dodge", "disarm", "pass"])
def test_the_hate_die_leaves_dodging_and_maneuvers_against_the_hated(feud, use):
    assert intent(feud, "Ash", f"2/3 {use}").use == use


def test_a_weapon_is_drawn_by_default_only_without_the_hate_die(feud):
    assert uses(feud) == [Use.ATTACK, Use.ATTACK]
    assert uses(choosing(feud, declines_hate=True)) == [Use.DRAW, Use.ATTACK]


def test_hate_that_stands_in_keeps_all_six_maneuvers(feud):
    assert intent(choosing(feud, stand_in=Skill.HATE), "Ash", "2/3 step").use is Use.STEP


def test_the_limit_lapses_when_the_hated_falls(feud):
    fight = feud.with_fighter(feud[2].but(sheet=feud[2].sheet.wounded(20)))
    assert intent(fight, "Ash", "2/3 step").use is Use.STEP


def test_the_hate_die_serves_the_deed_that_it_was_taken_for():
    fight = cast(Ash={"hates": ["Brute"], "can": "athletics:run athletics:preen"}, Brute=BRUTE)
    fight = choosing(aimed(doing(fight, Ash="run"), "Ash", "Brute"), feeling=Skill.HATE)
    assert uses(fight, [Intent(Set(2, 3), Use.TASK, task="preen")]) == [Use.RUN, Use.RUN]


@pytest.fixture
def rescue():
    fight = cast(Ash={"loves": ["Bree"]}, Bree={}, Cal={}, Brute=BRUTE)
    return choosing(aimed(fight, "Ash", "Brute"), feeling=Skill.LOVE)


def test_love_stands_in_for_someone_who_is_no_fighter_but_gives_no_die():
    fight = aimed(cast(Ash={"loves": ["Wren"]}, Brute=BRUTE), "Ash", "Brute")
    assert declaring.stand_ins(fight, fight[1]) == {Skill.LOVE: "To save the life of Wren"}
    assert declaring.bonuses(fight, fight[1]) == {}


def test_love_is_not_offered_against_the_loved_ones_own_side():
    fight = aimed(cast(Ash={"loves": ["Cur"]}, Brute=BRUTE, Cur=BRUTE), "Ash", "Brute")
    assert (declaring.bonuses(fight, fight[1]), declaring.stand_ins(fight, fight[1])) == ({}, {})


def test_the_gm_can_say_that_a_loved_one_is_at_stake_all_the_same():
    fight = aimed(cast(Ash={"loves": ["Wren"]}, Brute=BRUTE), "Ash", "Brute")
    ash = overrides.with_figure(fight[1], overrides.FighterCounter.LOVED_AT_STAKE, 1)
    assert declaring.bonuses(fight, ash) == {Skill.LOVE: "To help or protect Wren"}


def test_love_is_not_offered_for_a_dodge():
    fight = cast(Ash={"loves": ["Bree"], "can": "grace:dodge"}, Bree={}, Brute=BRUTE)
    fight = doing(fight, Ash="dodge")
    assert declaring.bonuses(fight, fight[1]) == {}


def test_the_love_die_goes_only_against_the_loved_ones_foes(rescue):
    with pytest.raises(RuleError, match="only against a loved one’s foes"):
        intent(rescue, "Ash", "2/3 attack Cal")


def test_a_plan_with_the_love_die_can_dodge_but_not_with_every_set(rescue):
    dodges = [Intent(each, Use.DODGE) for each in TWO_SETS]
    assert uses(rescue, dodges[:1]) == [Use.DODGE, Use.ATTACK]
    assert uses(rescue, dodges) == [Use.ATTACK, Use.ATTACK]


@pytest.mark.parametrize("use", [Use.DODGE, Use.STEP, Use.PASS])
def test_the_last_set_that_serves_the_loved_one_cannot_be_turned_away(rescue, use):
    fight = shown(rescue, Ash=["2/3 dodge", "4/9 attack"])
    with pytest.raises(RuleError, match="at least one set must serve"):
        planning.change_use(fight, fight.acts[1], use, None)


def alluring(fight, who):
    sheet = fight[who].sheet.but(conditions=(Condition(ConditionKind.ALLURING, 5, Pool(d10=1)),))
    return fight.with_fighter(fight[who].but(sheet=sheet))


@pytest.fixture
def ball():
    fight = cast(Ash={}, Brute=BRUTE, Cur={**BRUTE, "hates": ["Ash"]})
    return doing(alluring(fight, 1), Ash="persuade")


def test_a_set_cannot_take_the_dice_of_allure_to_a_hater(ball):
    with pytest.raises(RuleError, match="lost on Cur"):
        intent(aimed(ball, "Ash", "Brute"), "Ash", "2/3 persuade Cur")


def test_a_roll_against_a_hater_has_no_such_dice_and_can_go_to_anyone(ball):
    fight = aimed(ball, "Ash", "Cur")
    assert declaring.pool(fight, fight[1]).total == Pool(1, 1)
    assert intent(fight, "Ash", "2/3 persuade Brute").target == 2


@pytest.mark.parametrize(("hates", "pulls"), [([], 2), (["Brute"], 1)])
def test_a_gmcs_allure_is_lost_on_a_hater_too(hates, pulls):
    fight = doing(alluring(cast(Ash={"hates": hates}, Brute=BRUTE), 2), Brute="persuade")
    fight = aimed(fight, "Brute", "Ash")
    assert declaring.pulls(fight, fight[2]).total == pulls
