"""What time does to a Step sheet."""

import pytest

from rules.clock import DAY, HOUR, NIGHT, Pace, Span
from rules.step import passing_time, wounds
from rules.step.sheet import StepCondition
from rules.step.tables import DEFAULTS
from rules.step.tasks import AFFLICTIONS, StepTaskKind
from tests.step.cast import sheet

SLEEP = Span(NIGHT, Pace.NIGHT)
HORRIFIED = AFFLICTIONS[StepTaskKind.HORROR]
IN_PAIN = AFFLICTIONS[StepTaskKind.PAIN]


def after(someone, *spans, in_scene=True):
    for span in spans:
        someone = passing_time.live_through(1, someone, span, in_scene, DEFAULTS)[0]
    return someone


@pytest.mark.parametrize(("hours", "level"), [(15, 3), (16, 2)])
def test_hours_and_nights_add_up_to_days_of_rest(hours, level):
    assert after(sheet(wounds=3), Span(2 * DAY), SLEEP, Span(hours * HOUR)).wounds == level


def test_hours_left_over_count_towards_the_next_level():
    assert after(sheet(wounds=3), Span(3 * DAY + 20 * HOUR), Span(4 * HOUR)).wounds == 0


def test_a_new_wound_starts_the_rest_again():
    hurt_again = wounds.at_level(after(sheet(wounds=2), Span(23 * HOUR)), 3)
    assert after(hurt_again, Span(2 * DAY + 23 * HOUR)).wounds == 3


def test_time_without_rest_heals_nothing():
    assert after(sheet(wounds=2), Span(9 * DAY, Pace.RESTLESS)).wounds == 2


@pytest.mark.parametrize(("in_scene", "level"), [(True, 1), (False, 0)])
def test_an_hour_ends_being_stunned_only_outside_a_scene(in_scene, level):
    assert after(sheet(wounds=1), Span(HOUR), in_scene=in_scene).wounds == level


@pytest.mark.parametrize(
    ("condition", "span", "in_scene", "ends"),
    [
        (HORRIFIED, Span(10), False, True),
        (HORRIFIED, Span(3 * HOUR), True, False),
        (HORRIFIED, SLEEP, True, True),
        (IN_PAIN, Span(3 * HOUR), False, False),
        (IN_PAIN, SLEEP, False, True),
        (StepCondition("Cursed", -1), Span(9 * DAY), False, False),
        (StepCondition("Drunk", -1, minutes=2 * HOUR), Span(HOUR), True, False),
        (StepCondition("Drunk", -1, minutes=2 * HOUR), Span(2 * HOUR), True, True),
    ],
)
def test_when_a_penalty_ends(condition, span, in_scene, ends):
    later = after(sheet(conditions=(condition,)), span, in_scene=in_scene)
    assert (not later.conditions) == ends
