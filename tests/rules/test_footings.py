"""Water, walls and ledges in a round, and what moves a chase's gap."""

import pytest

from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import Set
from rules.sixten.fight import counting, declaring, movement, planning, rounds
from rules.sixten.fight.outcomes import ActResult, Gait
from rules.sixten.fight.overrides import Footing, with_footing
from rules.sixten.fight.state import Chase, Conflict
from rules.sixten.fight.uses import Use
from rules.sixten.sheet import Flaw
from rules.sixten.skills import CategoryKind, Skill
from tests.rules.fighters import cast, counted_up, doing, named, played, points, results, shown

BRUTE = {"deed": 1, "hp": 20}
SWIMMER = {"action": 5, "can": "athletics:swim"}


def placed(fight, **footings):
    for name, footing in footings.items():
        fight = fight.with_fighter(with_footing(named(fight, name), Footing(footing)))
    return fight


def leg_of(fight, name):
    who = named(fight, name).id
    return next(each.leg for each in fight.beats[-1].outcomes if each.act.owner == who)


def chase(lead, obscured=False, **specs):
    return rounds.recast(cast(**specs), Conflict.CHASE, Chase(Side.FOES, lead, 900, obscured))


@pytest.fixture
def drowning():
    fight = placed(chase(300, Ash=SWIMMER, Bree={}, Brute=BRUTE), Ash="water", Bree="water")
    return doing(fight.with_fighter(fight[2].with_travel(adrift=2)), Ash="rescue")


def test_someone_who_is_held_up_does_not_drown_and_moves_with_the_swimmer(drowning):
    fight = played(drowning, Ash=["1/2 hold", "1/3 swim"])
    assert (leg_of(fight, "Bree").gait, points(fight, "Bree")[0]) == (Gait.HELD, 10)
    assert movement.position(fight, fight[2]) == 3


def test_holding_someone_up_takes_a_set_each_round(drowning):
    fight = played(rounds.next_round(played(drowning, Ash=["1/2 hold"])), Ash=["1/2 swim"])
    assert points(fight, "Bree")[0] == 5


def test_a_rescuer_goes_on_holding_with_one_set_and_swims_with_the_rest(drowning):
    fight = declaring.with_defaults(rounds.next_round(played(drowning, Ash=["1/2 hold"])))
    planned = planning.intents(fight, fight[1], [Set(1, 2), Set(3, 4)])
    assert [(each.use, each.target) for each in planned] == [(Use.HOLD, 2), (Use.SWIM, None)]


def test_a_swimmer_who_falls_lets_go():
    fight = placed(cast(Ash=SWIMMER | {"hp": 3}, Bree={}, Brute=BRUTE), Ash="water", Bree="water")
    fight = played(doing(fight, Ash="rescue"), Ash=["1/2 hold"], Brute=["3/4 attack Ash"])
    assert leg_of(fight, "Bree").gait is Gait.ADRIFT


def test_a_lifeguard_can_go_in_from_the_bank():
    fight = doing(placed(cast(Ash=SWIMMER, Bree={}, Brute=BRUTE), Bree="water"), Ash="rescue")
    fight = played(fight, Ash=["1/2 hold"])
    assert (fight[1].stance.travel.swimming, leg_of(fight, "Bree").gait) == (True, Gait.HELD)


def test_shed_armor_stops_no_more_damage():
    fight = placed(cast(Ash=SWIMMER | {"armor": 2}, Brute=BRUTE), Ash="water")
    fight = played(doing(fight, Ash="swim"), Ash=["1/2 handle"], Brute=["3/4 attack"])
    assert (points(fight, "Ash")[0], fight[1].sheet.gear.armor) == (8, 1)


@pytest.mark.parametrize("use", ["handle", "let_go"])
def test_a_weapon_that_is_shed_is_out_of_hand_and_no_burden(use):
    fight = placed(cast(Ash=SWIMMER | {"weapon": "plain"}, Brute=BRUTE), Ash="water")
    fight = played(doing(fight, Ash="swim"), Ash=[f"1/2 {use}"])
    assert (fight[1].armed, fight[1].stance.travel.burden) == (False, 0)


@pytest.mark.parametrize(
    ("flaws", "hp"), [((), 20), ((Flaw(Skill.ATHLETICS, CategoryKind.SWIM),), 15)]
)
def test_a_gmc_drowns_only_with_a_flaw_in_swim(flaws, hp):
    fight = cast(Ash={}, Brute={"deed": 5, "hp": 20, "flaws": flaws})
    fight = placed(fight, Brute="water")
    for _ in range(3):
        fight = rounds.next_round(played(declaring.with_defaults(fight)))
    assert points(fight, "Brute")[0] == hp


def test_one_roll_runs_down_the_dock_jumps_and_swims_away():
    ash = {"action": 3, "can": "athletics:run athletics:jump athletics:swim"}
    fight = doing(cast(Ash=ash, Brute=BRUTE), Ash="run")
    fight = played(fight, Ash=["4/5 run", "1/6 jump", "1/7 swim"])
    assert (leg_of(fight, "Ash").gait, leg_of(fight, "Ash").feet) == (Gait.DIVE, 18 + 4 + 3)
    assert (fight[1].stance.travel.swimming, fight[1].stance.travel.wind) == (True, 3)


def test_a_set_that_is_turned_to_swimming_on_the_count_goes_in_too():
    fight = doing(cast(Ash={"can": "athletics:jump athletics:swim"}, Brute=BRUTE), Ash="jump")
    fight = shown(fight, Ash=["1/6 jump"])
    fight = counted_up(planning.change_use(fight, fight.acts[0], Use.SWIM, None))
    assert fight[1].stance.travel.swimming


@pytest.mark.parametrize(
    ("mover", "lead", "gap"), [("Ash", 6, 3), ("Ash", 2, 0), ("Hare", 6, 9), ("Ash", 7, 7)]
)
def test_move_foe_in_reach_shifts_the_gap_a_yard_the_movers_way(mover, lead, gap):
    fight = doing(chase(lead, Ash={"action": 2}, Hare={"deed": 2}), **{mover: "battle"})
    fight = counting.count_on(shown(fight, **{mover: ["1/2 move"]}), {}, to_the_end=False)
    assert movement.gap(fight) == gap


@pytest.mark.parametrize(
    ("obscured", "lead", "result"),
    [(True, 60, ActResult.HIT), (True, 61, ActResult.OUT_OF_REACH), (False, 61, ActResult.HIT)],
)
def test_a_bow_reaches_twenty_yards_in_forest_or_rain(obscured, lead, result):
    fight = doing(chase(lead, obscured, Ash={"can": "grace:archery"}, Hare=BRUTE), Ash="archery")
    assert results(played(fight, Ash=["3/5 shoot"]))[0] is result


def on(footing, approach=None, **ash):
    fight = placed(cast(Ash=ash, Brute=BRUTE), Ash=footing)
    return doing(fight, Ash=approach) if approach else declaring.with_defaults(fight)


@pytest.mark.parametrize(
    ("footing", "use", "inches"),
    [
        ("easy_climb", "climb", 5 * 36),
        ("hard_climb", "climb", 5 * 12),
        ("beam", "balance", 5 * 36),
        ("branch", "balance", 5 * 12),
        ("rope", "balance", 5),
    ],
)
def test_the_footing_says_what_a_point_on_the_d6s_is_worth(footing, use, inches):
    fight = played(on(footing, can=f"grace:{use}"), Ash=[f"2/3 {use}", f"3/4 {use}"])
    assert leg_of(fight, "Ash").inches == inches


@pytest.mark.parametrize(("footing", "gait"), [("easy_climb", Gait.CLIMB), ("beam", Gait.EDGE)])
def test_the_untrained_make_a_foot_a_round_with_no_roll(footing, gait):
    fight = played(on(footing))
    assert (fight[1].trial, leg_of(fight, "Ash").gait, leg_of(fight, "Ash").feet) == (None, gait, 1)


def test_an_untrained_climber_who_does_anything_else_gets_nowhere():
    assert leg_of(played(on("easy_climb", "battle"), Ash=["1/2 dodge"]), "Ash").gait is Gait.STUCK


def test_an_untrained_climber_cannot_ascend_under_attack():
    assert leg_of(played(on("easy_climb"), Brute=["1/2 attack"]), "Ash").gait is Gait.PINNED


@pytest.mark.parametrize("footing", ["branch", "rope"])
def test_the_untrained_balance_only_where_it_is_stable(footing):
    with pytest.raises(RuleError, match="stable and smooth"):
        on(footing, "edge")


def test_a_shove_that_is_not_dodged_makes_an_untrained_climber_fall_and_stops_the_count():
    fight = counting.count_on(shown(on("hard_climb"), Brute=["1/2 move"]), {}, to_the_end=True)
    assert (results(fight), fight[1].stance.travel.perch) == ([ActResult.KNOCKED_OFF], None)
    assert leg_of(counted_up(fight), "Ash").gait is not Gait.CLIMB


@pytest.mark.parametrize(("approach", "use"), [("battle", "dodge"), ("balance", "balance")])
def test_an_earlier_dodge_or_balance_set_keeps_the_climber_on(approach, use):
    fight = on("hard_climb", approach, can="grace:balance")
    assert played(fight, Ash=[f"1/2 {use}"], Brute=["1/3 move"])[1].stance.travel.perch


def test_a_trained_climber_is_only_moved():
    fight = played(on("hard_climb", can="athletics:climb"), Brute=["1/2 move"])
    assert results(fight)[0] is ActResult.DONE


def test_a_collision_takes_a_climber_off_the_wall_for_its_number():
    fight = played(on("hard_climb", can="athletics:climb"), Ash=["1/2 climb", "5/5 collide"])
    assert (points(fight, "Ash")[0], fight[1].stance.travel.perch) == (5, None)


@pytest.mark.parametrize(
    ("flaw", "approach", "pulls"),
    [
        (Flaw(Skill.ATHLETICS, CategoryKind.CLIMB), "else_climb", 1),
        (Flaw(Skill.GRACE, CategoryKind.CLIMB), "else_climb", 1),
        (Flaw(Skill.GRACE), "else_grace", 1),
        (Flaw(Skill.GRACE), "else_stealth", 1),
        (Flaw(Skill.GRACE), "else_lift", 5),
        (Flaw(Skill.ATHLETICS, CategoryKind.CLIMB), "else_jump", 5),
    ],
)
def test_a_gmcs_flaw_applies_to_something_else(flaw, approach, pulls):
    fight = doing(cast(Ash={}, Brute={"deed": 5, "flaws": (flaw,)}), Brute=approach)
    assert declaring.pulls(fight, fight[2]).total == pulls


def test_a_sleeper_is_left_behind_in_a_chase():
    fight = chase(30, Ash={"action": 3}, Hare=BRUTE)
    asleep = fight[1].sheet.but(conditions=(Condition(ConditionKind.ASLEEP),))
    fight = played(declaring.with_defaults(fight.with_fighter(fight[1].but(sheet=asleep))))
    assert leg_of(fight, "Ash").feet == 0
