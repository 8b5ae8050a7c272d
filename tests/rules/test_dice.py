"""Notation, assembly and odds. Each clever algorithm is checked against trying everything."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.errors import RuleError
from rules.sixten import assembly, odds
from rules.sixten.dice import Pool, Roll, Set
from rules.sixten.tasks.catalog import LISTED


def sets(text):
    return [Set.parse(word) for word in text.split()]


@pytest.mark.parametrize(
    "typed",
    ["3 3 5 / 5 10", "3,3,5/5,10", "533/0 5", " 3, 3, 5 /510 ", "３３５／５０", "3;3;5/5.0"],
)
def test_faces_are_read_as_people_type_them(typed):
    assert Roll.parse(typed, Pool(3, 2)) == Roll((3, 3, 5), (5, 10))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 3 / 5 8", "it needs 3 d6s, and you gave 2"),
        ("3 3 5 / 5", "it needs 2 d10s, and you gave 1"),
        ("3 3 7 / 5 8", "A d6 has no face “7”"),
        ("3 3 0 / 5 8", "A d6 has no face “0”"),
        ("3 3 5 / five 8", "A d10 has no face “five”"),
        ("3,3,5/5,11", "A d10 has no face “11”"),
        ("3 3 5 5 8", "one slash"),
    ],
)
def test_a_wrong_count_or_face_is_named(typed, cause):
    with pytest.raises(RuleError, match=cause):
        Roll.parse(typed, Pool(3, 2))


def test_a_failing_pair_cannot_be_built():
    with pytest.raises(RuleError, match="the d10 must be higher"):
        assembly.assemble(Roll.parse("5/4"), sets("5/4"))


def test_a_die_is_used_once():
    with pytest.raises(RuleError, match="No d10 showing 8 is left"):
        assembly.assemble(Roll.parse("3,5/8"), sets("3/8 5/8"))


def test_a_weak_choice_is_accepted_and_its_leftover_twins_collide():
    assert assembly.assemble(Roll.parse("3,5/3,5"), []).leftover == tuple(sets("3/3 5/5"))


def test_pairing_takes_a_die_from_the_set_that_held_it():
    built = assembly.add_set(Roll.parse("3,4,5,5/5,9"), sets("4/5 5/9"), Set(3, 5))
    assert list(built.sets) == sets("3/5 5/9")


def test_a_chosen_collision_keeps_the_best_of_the_rest():
    assert list(assembly.lesson(Roll.parse("3,3,5/5,8")).sets) == sets("5/5 3/8")
    assert assembly.lesson(Roll.parse("3,4/5,8")) is None


def every_assembly(roll):
    def build(d6s, d10s):
        if not d6s:
            yield []
            return
        yield from build(d6s[1:], d10s)
        for place, d10 in enumerate(d10s):
            if d10 > d6s[0]:
                for rest in build(d6s[1:], d10s[:place] + d10s[place + 1 :]):
                    yield [Set(d6s[0], d10), *rest]

    return [assembly.assemble(roll, each) for each in build(roll.d6s, roll.d10s)]


def faces(sides, most):
    return st.lists(st.integers(1, sides), min_size=1, max_size=most).map(sorted).map(tuple)


@given(st.builds(Roll, faces(6, 5), faces(7, 4) | faces(10, 4)))
def test_no_assembly_beats_the_suggestions(roll):
    def hardness(built):
        return len(built.collisions), -sum(each.d6 for each in built.sets)

    def speed(built):
        return len(built.collisions), min((each.d10 for each in built.sets), default=11)

    everything = every_assembly(roll)
    assert hardness(assembly.hardest(roll)) == min(map(hardness, everything))
    assert speed(assembly.fastest(roll)) == min(map(speed, everything))


@given(st.builds(Roll, faces(6, 4), faces(10, 4)), st.sampled_from(LISTED))
def test_no_assembly_is_better_for_a_task_than_its_suggestion(roll, task):
    def merit(built):
        if task.best:
            return -len(built.collisions), max(map(task.best, built.sets), default=())
        worth = sum(task.worth.d6[s.d6 - 1] + task.worth.d10[s.d10 - 1] for s in built.sets)
        return -len(built.collisions), worth

    best = (
        assembly.best_single(roll, task.best) if task.best else assembly.richest(roll, task.worth)
    )
    assert merit(best) == max(map(merit, every_assembly(roll)))


@settings(max_examples=6)
@example(Pool(1, 3))
@example(Pool(3, 1))
@example(Pool(2, 2))
@given(st.builds(Pool, st.integers(1, 3), st.integers(1, 3)).filter(lambda p: p.d6 + p.d10 < 6))
def test_odds_match_a_count_of_every_roll(pool):
    assemblies = cache(every_assembly)
    rolls = [
        assemblies(Roll(tuple(sorted(d6s)), tuple(sorted(d10s))))
        for d6s in product(range(1, 7), repeat=pool.d6)
        for d10s in product(range(1, 11), repeat=pool.d10)
    ]
    for wanted, chance in enumerate(odds.at_least(pool), 1):
        enough = sum(any(len(built.sets) >= wanted for built in ways) for ways in rolls)
        assert chance == Fraction(enough, len(rolls))
    forced = sum(all(built.collisions for built in ways) for ways in rolls)
    assert odds.forced_collision(pool) == Fraction(forced, len(rolls))
