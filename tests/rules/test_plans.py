"""What is said of each way to spend a roll is true."""

from random import Random

import pytest

from rules.sixten import assembly
from rules.sixten.dice import Pool, Roll, Set
from rules.sixten.fight import declaring, plans, rounds
from rules.sixten.fight.plans import Fate, PlanKind
from rules.sixten.gifts import Gift
from tests.rules.fighters import cast, counted_up, points, with_options

FIGHTERS = {
    "armed": {"weapon": "plain"},
    "unarmed": {},
    "sheathed": {"weapon": "plain", "sheathed": True},
    "archer": {"grace": 5, "can": "grace:archery", "gifts": (Gift.CRUEL_EYE,)},
}


def duel(ash):
    return declaring.with_defaults(cast(Ash=ash | {"hp": 30}, Brute={"deed": 1, "hp": 40}))


def rolls(number):
    dice = Random(610)
    for _ in range(number):
        pool = Pool(dice.randint(1, 4), dice.randint(1, 3))
        yield Roll().extended(pool, dice).first(pool)


def every_pairing(roll):
    yield ()
    for dice in assembly.possible(roll):
        for rest in every_pairing(assembly.unused(roll, [dice])):
            yield (dice, *rest)


def dealt(fight, intents):
    """By playing the round, in which the foe does nothing."""
    return 40 - points(counted_up(rounds.show_sets(fight, {1: intents})), "Brute")[0]


@pytest.mark.parametrize("ash", FIGHTERS.values(), ids=FIGHTERS)
@pytest.mark.parametrize("cancels", [0, 1])
@pytest.mark.parametrize("forfeits", [False, True])
def test_a_plan_deals_and_costs_what_it_says(ash, cancels, forfeits):
    fight = with_options(duel(ash), collision_loses_sets=forfeits)
    fight = fight.with_fighter(fight[1].with_stance(cancels=cancels))
    for roll in rolls(40):
        for plan in plans.plans(fight, fight[1], roll):
            intents = plans.with_leftover(plan.intents, plan.built.leftover)
            after = counted_up(rounds.show_sets(fight, {1: intents}))
            cost = sum(each.points for each in plan.prospects if each.intent.set.collides)
            assert points(after, "Brute")[0] == 40 - plan.damage, roll
            assert points(after, "Ash")[0] == 30 - cost, roll


@pytest.mark.parametrize("ash", FIGHTERS.values(), ids=FIGHTERS)
def test_no_pairing_with_as_few_collisions_beats_the_most_damage(ash):
    fight = duel(ash)
    claims = 0
    for roll in rolls(120):
        for plan in plans.plans(fight, fight[1], roll):
            if plan.hardest:
                claims += 1
                for sets in every_pairing(roll):
                    if len(assembly.assemble(roll, sets).collisions) <= len(plan.built.collisions):
                        intents = plans.guarding(fight, fight[1], sets, 0)
                        assert dealt(fight, intents) <= plan.damage, roll
    assert claims > 20


@pytest.mark.parametrize(
    ("faces", "sets", "saved"),
    [
        ("1 5 / 1 8", "1/8", (1,)),
        ("1 5 / 2 8", "1/2 5/8", ()),
        ("2 5 / 1 8", "5/8", ()),
        ("1 1 5 / 1 8", "5/8", ()),  # a 1 collides whatever is done
    ],
)
def test_a_die_is_said_to_be_saved_only_if_a_higher_one_would_let_it_collide(faces, sets, saved):
    roll = Roll.parse(faces)
    built = assembly.hardest(roll)
    assert built.sets == tuple(map(Set.parse, sets.split()))
    assert assembly.saved_faces(roll, built) == saved


def test_a_latecomers_plan_counts_only_the_sets_still_to_come():
    fight = duel(FIGHTERS["armed"])
    usual, guarded = plans.plans(fight, fight[1], Roll.parse("3 6 / 4 7"), passed=Set(2, 5))
    assert [each.fate for each in usual.prospects] == [Fate.TOO_LATE, Fate.GOES_OFF]
    assert (usual.damage, usual.hardest) == (6, False)
    assert (guarded.kind, guarded.guard) == (PlanKind.GUARDED, 2)
