"""What time, and the start and end of a scene, do to a System 6-10 sheet."""

import pytest

from rules.clock import DAY, HOUR, NIGHT, Pace, Span
from rules.errors import RuleError
from rules.sixten import condition_stages, overload, passing_time, scene, terms
from rules.sixten.conditions import Condition
from rules.sixten.conditions import ConditionKind as Kind
from rules.sixten.effects import EffectTarget
from rules.sixten.house.options import Options
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import sheet
from tests.rules.rollers import LoadedDice

SLEEP = Span(NIGHT, Pace.NIGHT)


def having(*conditions, **spec):
    return sheet(**spec).but(conditions=conditions)


def after(someone, span, in_scene=True):
    span = Span(span) if isinstance(span, int) else span
    return passing_time.live_through(1, someone, span, in_scene)[0]


def settled(someone, *faces, resisted=False):
    kind = terms.due(someone)[0].kind
    dice = LoadedDice(*faces)
    if resisted:
        effects = condition_stages.resisted(kind, someone, dice)
    else:
        effects = condition_stages.next_stage(kind, 0, someone, dice)
    return passing_time.carried_on(someone, EffectTarget(someone).after(*effects).sheet)


def has(someone):
    return [f"{each.kind} {each.term}".strip() for each in someone.conditions]


def left(someone):
    return scene.leave(someone, scene.Visit())[0]


def porter(load, can="athletics:stamina"):
    """Action 2 carries 50 lb, and the tiers over it end at 75, 100 and 150."""
    return overload.with_load(sheet(action=2, can=can), load)


@pytest.mark.parametrize("spec", [{}, {"deed": 2}])
def test_a_term_runs_down_and_ends(spec):
    spent = after(having(Condition(Kind.SPENT, HOUR), **spec), 40)
    assert (has(spent), has(after(spent, 20))) == (["spent 20 minutes"], [])


def test_a_term_in_minutes_ends_with_its_scene():
    assert has(left(having(Condition(Kind.ALLURING, 6)))) == []


def test_an_hours_term_with_minutes_left_outlasts_its_scene():
    assert has(left(after(having(Condition(Kind.SPENT, HOUR)), 40))) == ["spent 20 minutes"]


def test_a_condition_with_no_term_stays():
    assert has(after(having(Condition(Kind.CUSTOM)), 9 * DAY)) == ["custom"]


def test_a_poison_stops_at_each_of_its_hours_in_one_long_stretch():
    first = after(having(Condition(Kind.POISONED, HOUR), hp=16), 4 * HOUR)
    second = settled(first)
    third = settled(second)
    assert [(has(each), each.hp.now) for each in (first, second, third, settled(third, 3))] == [
        (["poisoned due now"], 16),
        (["cramping due now"], 8),
        (["failing due now"], 4),
        ([], 1),
    ]


def test_time_left_over_runs_on_into_the_next_stage():
    waiting = after(after(having(Condition(Kind.POISONED, HOUR)), 70), 15)
    assert has(settled(waiting, resisted=True)) == ["cramping 35 minutes"]


def test_a_due_stage_outlasts_its_scene():
    assert has(left(after(having(Condition(Kind.EUPHORIC, HOUR)), HOUR))) == ["euphoric due now"]


def test_a_stage_with_no_term_falls_due_as_soon_as_time_passes():
    assert has(after(having(Condition(Kind.DROWSY)), 1)) == ["drowsy due now"]


def test_the_trance_calls_for_each_of_its_rolls_until_its_day_is_over():
    fighter = after(having(Condition(Kind.FIGHTING_THE_TRANCE, DAY, recurs=3 * HOUR)), 2 * DAY)
    rolls = 0
    while terms.due(fighter):
        fighter = settled(fighter, 2, resisted=True)
        rolls += 1
    assert (rolls, has(fighter)) == (7, [])


def test_the_gm_can_waive_the_trances_rolls_for_the_time_that_has_passed():
    fighter = after(having(Condition(Kind.FIGHTING_THE_TRANCE, DAY)), 10 * HOUR)
    waived = passing_time.held_out(fighter, fighter.conditions[0])
    assert has(waived) == ["fighting_the_trance 14 hours"]


@pytest.mark.parametrize(
    ("span", "points"),
    [(Span(20 * HOUR), 0), (SLEEP, 1), (Span(3 * DAY), 3), (Span(3 * DAY, Pace.RESTLESS), 0)],
)
def test_only_sleep_gives_the_sleep_point(span, points):
    assert after(sheet().plus(Threshold.HP, -5), span).rest == points


def test_a_pc_who_is_poisoned_at_bedtime_has_the_point_in_the_morning():
    first = after(having(Condition(Kind.POISONED, HOUR), hp=16), SLEEP)
    assert settled(settled(settled(first)), 1).rest == 1


def test_a_stage_that_costs_nothing_leaves_no_point_to_save_up():
    assert settled(after(having(Condition(Kind.DROWSY)), SLEEP), resisted=True).rest == 0


def test_days_of_sleep_do_not_save_a_gmc_from_a_poisons_third_hour():
    failing = having(Condition(Kind.FAILING, HOUR), deed=2, hp=16).plus(Threshold.HP, -14)
    assert passing_time.woken(settled(after(failing, 9 * DAY), 3))[0].fate is Kind.DEAD


def test_a_gmc_sleeps_back_whatever_is_most_worn_down():
    worn = sheet(deed=2).plus(Threshold.HP, -2).plus(Threshold.EQ, -3)
    rested = after(worn, 2 * DAY)
    assert (rested.hp.now, rested.thresholds[Threshold.EQ].now) == (9, 8)


def test_the_dead_regain_nothing():
    dead = having(Condition(Kind.DEAD), deed=2).plus(Threshold.HP, -10)
    assert after(dead, SLEEP) == dead


@pytest.mark.parametrize(
    ("span", "in_scene", "lapses"),
    [
        (Span(6 * HOUR), True, False),
        (SLEEP, True, True),
        (Span(10), False, False),
        (Span(HOUR), False, True),
    ],
)
def test_what_is_for_a_scene_lapses_with_sleep_or_an_hour_outside_one(span, in_scene, lapses):
    later = after(having(Condition(Kind.KEEN)).but(used=("painkiller",)), span, in_scene)
    assert (not later.conditions, not later.used) == (lapses, lapses)


@pytest.mark.parametrize(("load", "minutes"), [(51, 150), (75, 150), (76, HOUR), (101, 10)])
def test_a_load_calls_for_stamina_by_its_tier(load, minutes):
    nearly = after(porter(load), minutes - 1)
    assert (has(nearly), has(after(nearly, 1))) == (["overloaded"], ["overloaded due now"])


def test_a_load_within_carry_calls_for_nothing():
    assert has(after(porter(50), 20 * HOUR)) == []


def test_a_load_past_the_third_tier_is_refused():
    with pytest.raises(RuleError, match="150 lb"):
        porter(151)


def test_a_load_calls_again_for_each_hour_of_a_long_march():
    once = settled(after(porter(100), 150), resisted=True)
    twice = settled(once, resisted=True)
    assert (has(once), twice.conditions[0].recurs) == (["overloaded due now"], 30)


def test_collapsing_under_a_load_bans_athletics_for_the_next_hour():
    assert has(settled(after(porter(100), 5 * HOUR))) == ["spent 1 hour", "overloaded"]


def test_a_pc_without_stamina_must_stop():
    assert has(after(porter(100, can=""), HOUR)) == ["spent 1 hour", "overloaded"]


def test_the_hour_of_rest_does_not_count_as_carrying():
    assert has(after(after(porter(100, can=""), HOUR), HOUR)) == ["overloaded"]


def test_nobody_carries_a_load_through_the_night():
    assert after(after(porter(100), 50), SLEEP).conditions[0].recurs == HOUR


def test_putting_a_load_down_ends_its_count():
    assert has(overload.with_load(porter(100), 20)) == []


@pytest.mark.parametrize(("gets_up", "hp"), [(False, 0), (True, 1)])
def test_a_downed_gmc_gets_bolds_point_only_if_the_gm_says_so(gets_up, hp):
    down = sheet(deed=2).plus(Threshold.HP, -10)
    assert scene.recover(down, scene.Visit(gets_up=gets_up))[0].hp.now == hp


def test_a_downed_pc_gets_bolds_point():
    assert scene.recover(sheet().plus(Threshold.HP, -10), scene.Visit())[0].hp.now == 1


@pytest.mark.parametrize(("cap", "battle"), [(10, 6), (5, 5)])
def test_a_collisions_point_arrives_only_under_the_cap(cap, battle):
    learner = sheet(battle=5).but(lessons=(Skill.BATTLE,))
    entered = scene.enter(learner, scene.Plan(), Options(skill_cap=cap))[0]
    assert (entered.skills[Skill.BATTLE], entered.lessons) == (battle, ())
