from fractions import Fraction
from itertools import product

import pytest

from rules.errors import RuleError
from rules.step import dice, odds, steps, tasks
from rules.step.tables import DEFAULTS, Attribute, StepModifier
from rules.step.tasks import Degree, StepTask, StepTaskKind
from tests.rules.rollers import LoadedDice
from tests.step.cast import sheet, thrown


def test_the_ladder():
    ladder = "d4 d6 d8 d10 d12 d8+d6 2d8 d10+d8 2d10 d12+d10 2d12 d10+2d8"
    assert " ".join(dice.notation(DEFAULTS.dice(step)) for step in range(1, 13)) == ladder
    assert DEFAULTS.dice(0) == ()


@pytest.mark.parametrize("step", range(1, 61))
def test_every_step_is_on_the_fewest_and_most_even_dice(step):
    sides = DEFAULTS.dice(step)
    assert sum(sides) == 2 * step + 2 > 12 * (len(sides) - 1)
    assert max(sides) - min(sides) <= 2
    assert set(sides) <= {4, 6, 8, 10, 12}
    assert dice.parse_dice(dice.notation(sides)) == sides


def test_a_step_is_attribute_plus_skill():
    ash = sheet("Climbing 2", physique=4, will=2)
    assert steps.step_for(ash, DEFAULTS, "Climbing").number == 6
    assert steps.step_for(ash, DEFAULTS, "Swimming").number == 4
    assert steps.step_for(ash, DEFAULTS, "Climbing", attribute=Attribute.WILL).number == 4


def test_equalling_the_difficulty_succeeds_and_less_fails():
    assert [StepTask(difficulty=4).passed(thrown(3, face)) for face in "345"] == [False, True, True]


def test_a_modifier_changes_the_step_or_the_difficulty():
    task = StepTask(
        difficulty=7, modifiers=(StepModifier("Rain", difficulty=2), StepModifier("Ale", steps=-1))
    )
    assert (task.against, task.step(sheet(), DEFAULTS).number) == (9, 2)


def test_all_dice_at_their_highest_add_a_d10_and_again_on_each_10():
    throw = dice.roll((8, 6), LoadedDice(8, 6, 10, 10, 3, 9))
    assert (throw.critical, throw.total) == (True, 37)
    assert dice.roll((8, 6), LoadedDice(8, 5, 9)).total == 13


def test_a_critical_that_falls_short_still_fails_but_gently():
    assert StepTask(difficulty=15).passed(thrown(3, "8 2")) is False
    assert "costs nothing to try again" in StepTask(difficulty=15).verdict(
        thrown(3, "8 2"), DEFAULTS
    )


def test_all_ones_is_a_botch_and_fails_even_where_its_total_would_do():
    assert StepTask(difficulty=2).verdict(thrown(7, "1 1"), DEFAULTS) == "A botch"
    assert StepTask(difficulty=2).passed(thrown(7, "1 2"))


def test_step_0_cannot_act_and_a_roll_forced_on_it_totals_0():
    weak = sheet(will=2, wounds=3)
    step = StepTask().step(weak, DEFAULTS)
    assert "Step 0" in StepTask().why_not(weak, step)
    assert StepTask(StepTaskKind.HORROR, difficulty=1).why_not(weak, step) == ""
    assert dice.roll(step.dice, LoadedDice()).total == 0


def slow_chance(sides, difficulty):
    def bonus(short):
        return (
            1
            if short <= 0
            else Fraction(
                sum(bonus(short - 10) if f == 10 else f >= short for f in range(1, 11)), 10
            )
        )

    rolls = list(product(*(range(1, each + 1) for each in sides)))
    wins = (
        bonus(difficulty - sum(r)) if r == sides else set(r) != {1} and sum(r) >= difficulty
        for r in rolls
    )
    return Fraction(sum(wins), len(rolls))


@pytest.mark.parametrize("step", [1, 2, 5, 6, 9, 12])
def test_odds_agree_with_counting_every_roll(step):
    for difficulty in range(1, 52):
        assert odds.chance(DEFAULTS.dice(step), difficulty) == slow_chance(
            DEFAULTS.dice(step), difficulty
        )


@pytest.mark.parametrize(
    ("text", "total"), [("7 3", 10), ("3,7", 10), ("2+0", 12), ("8 10 0 4", 32)]
)
def test_real_dice_are_read_as_people_type_them(text, total):
    assert thrown(8, text).total == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7", "shows 2 faces"),
        ("9 9", "d8 cannot show 9"),
        ("1 2 3", "too many"),
        ("10 8", "A critical"),
        ("10 8 10", "roll the bonus d10 again"),
        ("10 8 11", "cannot show 11"),
        ("x 2", "“x” is not a face"),
    ],
)
def test_wrong_real_dice_are_named(text, cause):
    with pytest.raises(RuleError, match=cause):
        thrown(8, text)


@pytest.mark.parametrize("kind", tasks.WILL_TESTS)
def test_a_will_test_must_exceed_its_difficulty(kind):
    test = StepTask(kind, difficulty=4)
    assert [test.passed(thrown(3, face)) for face in "45"] == [False, True]
    assert test.chance(test.step(sheet(), DEFAULTS)) == Fraction(1, 2)


@pytest.mark.parametrize("kind", [StepTaskKind.HORROR, StepTaskKind.PAIN])
def test_failing_horror_or_pain_costs_one_step_however_often(kind):
    test = StepTask(kind, difficulty=4)
    shaken = test.aftermath(test.aftermath(sheet(), thrown(3, "4")), thrown(3, "2"))
    assert steps.step_for(shaken, DEFAULTS, "Climbing").number == 2
    assert test.aftermath(sheet(), thrown(3, "5")) == sheet()


def test_a_social_attack_is_a_skill_against_will_and_magic_is_will_against_will():
    def traits(kind):
        return [each.trait for each in tasks.sides(StepTask(kind, "Beg"), "Lore")]

    assert traits(StepTaskKind.SOCIAL) == ["Beg", "Will"]
    assert traits(StepTaskKind.MAGIC) == traits(StepTaskKind.WILLS) == ["Will", "Will"]
    assert traits(StepTaskKind.CONTEST) == ["Beg", "Lore"]


@pytest.mark.parametrize(
    ("kind", "attack", "defence", "wins", "degree"),
    [
        (StepTaskKind.SOCIAL, (3, "5"), (3, "4"), True, Degree.PLAIN),
        (StepTaskKind.SOCIAL, (3, "4"), (3, "4"), False, Degree.PLAIN),
        (StepTaskKind.CONTEST, (3, "4"), (3, "4"), None, Degree.PLAIN),
        (StepTaskKind.MAGIC, (3, "8 1"), (3, "4"), True, Degree.PRONOUNCED),
        (StepTaskKind.MAGIC, (3, "2"), (7, "1 1"), True, Degree.PRONOUNCED),
        (StepTaskKind.MAGIC, (1, "4 1"), (3, "7"), False, Degree.REDUCED),
    ],
)
def test_the_higher_roll_wins_a_contest(kind, attack, defence, wins, degree):
    assert tasks.contest(kind, thrown(*attack), thrown(*defence)) == tasks.ContestOutcome(
        wins, degree
    )
