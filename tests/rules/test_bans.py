"""Where several Skills serve, a ban on one leaves the others."""

import pytest

from rules.sixten.conditions import HOUR, Condition, ConditionKind, HouseCondition
from rules.sixten.fight import collisions, declaring, rounds
from rules.sixten.profiles import Profile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Flaw
from rules.sixten.skills import CategoryKind, Scope, Skill, Stat
from rules.sixten.tasks import catalog, opposed
from tests.rules.fighters import cast, counted_up, doing, sheet, shown
from tests.rules.rollers import Rolled, adept, attempt, pool

SPENT = Condition(ConditionKind.SPENT, HOUR)
BOTH = {
    "athletics": 3,
    "grace": 2,
    "action": 2,
    "can": "athletics:climb athletics:dodge athletics:throw grace:climb grace:dodge grace:throw",
}


def ban(**scope):
    return HouseCondition(id="hurt", name="Hurt", scopes=(Scope(**scope),), bans=True).usual


def under(fight, fighter, *conditions):
    changed = fight[fighter].sheet.but(conditions=conditions)
    return fight.with_fighter(fight[fighter].but(sheet=changed))


@pytest.mark.parametrize(
    "task", ["climb", "climb_mountain", "dodge", "throw", "throw_at", "hunt", "hold_on"]
)
def test_the_spent_roll_grace_though_athletics_is_better(task):
    ash = sheet(**BOTH).but(conditions=(SPENT,))
    tried = attempt(ash, task)
    assert (tried.trial.skill, str(tried.pool.total)) == (Skill.GRACE, "2d6/2d10")
    assert tried.why_not == ""


def test_any_ban_passes_the_roll_to_the_best_skill_that_is_left():
    ash = adept(skills={Skill.GRACE: 5, Skill.ATHLETICS: 4, Skill.BATTLE: 3})
    no_grace = ban(skill=Skill.GRACE)
    assert pool(ash.but(conditions=(no_grace,)), "hold_on") == "4d6/2d10"
    assert pool(ash.but(conditions=(no_grace, SPENT)), "hold_on") == "3d6/2d10"
    no_bow = ash.but(conditions=(ban(field=CategoryKind.ARCHERY),))
    assert attempt(no_bow, "hunt").trial.field is CategoryKind.THROW


def test_with_no_other_skill_the_ban_is_the_reason():
    ash = sheet(can="athletics:climb").but(conditions=(SPENT,))
    assert attempt(ash, "climb").why_not == "Spent: No Athletics rolls"


def test_a_shared_set_answers_to_the_bans_on_the_skill_that_was_rolled():
    no_scramble = ban(skill=Skill.ATHLETICS, field=CategoryKind.CLIMB)
    ash = adept(skills={Skill.GRACE: 3}).but(conditions=(no_scramble,))
    assert "climb" not in [each.key for each in Rolled(ash, "jump", "1,2/8,9").result.uses]
    ash = adept(skills={Skill.ATHLETICS: 3}).but(conditions=(SPENT,))
    assert "climb" in [each.key for each in Rolled(ash, "stealth", "1,2/8,9").result.uses]


@pytest.mark.parametrize("approach", ["climb", "dodge", "throw", "hurl"])
@pytest.mark.parametrize("name", ["Ash", "Brute"])
def test_a_spent_fighter_declares_with_grace(name, approach):
    fight = cast(Ash=BOTH, Brute={"deed": 2})
    fight = doing(under(under(fight, 1, SPENT), 2, SPENT), **{name: approach})
    if name == "Ash":
        assert str(declaring.pool(fight, fight[1]).total) == "2d6/2d10"
    else:
        assert declaring.pulls(fight, fight[2]).total == 2


@pytest.mark.parametrize(
    ("before", "after", "rolled", "next_round"),
    [((), (SPENT,), Skill.ATHLETICS, Skill.GRACE), ((SPENT,), (), Skill.GRACE, Skill.ATHLETICS)],
)
def test_the_skill_that_was_rolled_holds_until_the_round_ends(before, after, rolled, next_round):
    fight = doing(under(cast(Ash=BOTH, Brute={"deed": 2}), 1, *before), Ash="dodge")
    fight = under(shown(fight, Ash=["2/3 dodge"]), 1, *after)
    assert collisions.lesson(fight[1]) is rolled
    assert rounds.next_round(counted_up(fight))[1].trial.skill is next_round


@pytest.mark.parametrize(
    ("flaws", "pulls"),
    [((), 3), ((Flaw(Skill.ATHLETICS),), 1), ((Flaw(Skill.GRACE, CategoryKind.DODGE),), 1)],
)
def test_a_spent_gmc_pulls_for_grace_and_a_flaw_in_either_skill_still_counts(flaws, pulls):
    fight = under(cast(Ash={}, Brute={"deed": 3, "flaws": flaws}), 2, SPENT)
    alone, _, _ = opposed.pull(fight[2].sheet, Visit(), Profile.THE_SMOOTH, catalog.TASKS["dodge"])
    assert alone.total == pulls
    assert declaring.pulls(fight, doing(fight, Brute="dodge")[2]).total == pulls


@pytest.mark.parametrize(
    ("scope", "pulls"), [({"skill": Skill.GRACE}, 3), ({"stat": Stat.ACTION}, 0)]
)
def test_a_pull_by_trait_is_stopped_by_a_ban_on_its_stat_and_not_on_a_skill(scope, pulls):
    brute = sheet(deed=3).but(conditions=(ban(**scope),))
    pulled, _, _ = opposed.pull_by_trait(brute, Visit(), Profile.THE_SMOOTH, Stat.ACTION, False)
    assert pulled.total == pulls
