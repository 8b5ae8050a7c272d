import pytest

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Set
from rules.sixten.fight import declaring, movement, planning, rounds
from rules.sixten.fight.outcomes import ActResult, Gait
from rules.sixten.fight.overrides import Footing, with_footing
from rules.sixten.fight.state import Chase, Conflict
from rules.sixten.fight.uses import Use
from rules.sixten.scene import Side
from tests.rules.fighters import cast, doing, played, points, results

RUNNER = "athletics:run athletics:stamina"
FAR = Chase(Side.FOES, lead=900, escape=9000)


def chase(ash, footing=Footing.FOOT, terms=FAR, **others):
    fight = cast(Ash=ash, **(others or {"Hare": {"deed": 1}}))
    fight = rounds.recast(fight, Conflict.CHASE, terms)
    return fight.with_fighter(with_footing(fight[1], footing))


def legs(fight, *turns):
    """Ash's travel in each round, given as its sets or as the key of an approach."""
    made = []
    for turn in turns:
        fight = declaring.with_defaults(fight, {1: turn} if isinstance(turn, str) else {})
        fight = played(fight, Ash=[] if isinstance(turn, str) else turn)
        made.append(fight.beats[-1].outcomes[0].leg)
        fight = rounds.next_round(fight)
    return [(leg.gait, leg.feet) for leg in made], fight


def test_harwen_runs_togy_down_as_in_the_book():
    togy = {"action": 1, "can": RUNNER, "side": "foes"}
    fight = chase({"action": 2, "can": RUNNER}, terms=Chase(Side.FOES, 15, 90), Togy=togy)
    fight = played(declaring.with_defaults(fight), Ash=["1/2 run", "5/9 run"], Togy=["2/4 run"])
    assert [outcome.leg.feet for outcome in fight.beats[-1].outcomes] == [18, 8]
    assert movement.gap(fight) == 5
    fight = played(doing(rounds.next_round(fight), Ash="keep", Togy="keep"))
    assert (movement.is_caught(fight), movement.position(fight, fight[1])) == (True, 31)
    assert [movement.stamina_is_due(each) for each in fight.cast] == [True, False]


def test_a_sprint_lasts_three_rounds_and_then_she_drops_to_her_move():
    made, _ = legs(chase({"action": 3}), [], [], [], [], [])
    assert made == [(Gait.SPRINT, 18)] * 3 + [(Gait.MOVE, 9), (Gait.SPRINT, 18)]


def test_stamina_takes_the_longest_set_when_it_is_due_and_keeps_her_pace():
    _, fight = legs(chase({"action": 2, "can": RUNNER}), ["1/2 run"], ["1/9 run"])
    fight = declaring.with_defaults(fight)
    planned = planning.intents(fight, fight[1], [Set(1, 3), Set(2, 7)])
    assert (fight[1].stance.approach, [each.use for each in planned]) == (
        "stamina",
        [Use.RUN, Use.STAMINA],
    )
    made, fight = legs(fight, ["2/7 stamina"])
    assert (made, fight[1].stance.travel.wind) == ([(Gait.RUN, 13)], 7)


@pytest.mark.parametrize("can", [RUNNER, "athletics:run"])
def test_failing_or_lacking_stamina_is_a_stop_and_an_hour_without_athletics(can):
    made, fight = legs(chase({"action": 2, "can": can}), ["1/2 run"], "keep", [], [])
    assert made[2:] == [(Gait.COLLAPSE, 0), (Gait.MOVE, 6)]
    assert fight[1].sheet.has(ConditionKind.SPENT)


def test_a_gmc_runs_by_deed():
    fight = declaring.with_defaults(chase({}, Hare={"deed": 3}))
    assert declaring.pulls(fight, fight[2]).total == 3
    assert played(fight, Hare=["4/5 run"]).beats[-1].outcomes[1].leg.feet == 18 + 4


def test_a_rider_bolts_with_as_many_sets_as_the_mount_has_deed_or_falls_without_one():
    fight = chase({"action": 3, "can": "grace:ride"}, Footing.MOUNT_2)
    made, fight = legs(fight, ["1/2 ride", "5/6 ride", "4/7 ride"], "battle", "bolt")
    assert made == [(Gait.BOLT, (15 + 9) * 3), (Gait.RIDE, 18), (Gait.THROWN, 0)]
    assert (points(fight, "Ash")[0], fight[1].stance.travel.mount) == (8, 0)


def test_a_swimmer_has_action_rounds_and_then_pays_a_hit_point_until_she_catches_her_breath():
    fight = chase({"action": 2, "can": "athletics:swim"}, Footing.WATER)
    made, fight = legs(fight, ["1/2 swim", "1/3 swim"], [], ["1/2 swim"], ["1/2 breathe"], [])
    assert [gait for gait, _ in made] == ["swim", "flounder", "choke", "flounder", "flounder"]
    assert (made[0][1], points(fight, "Ash")[0]) == (6, 9)


def test_helmet_shield_and_axe_mean_stamina_at_once_at_a_d6_less():
    ash = {"action": 2, "athletics": 3, "armor": 2, "weapon": "plain"}
    fight = chase(ash | {"can": "athletics:swim athletics:stamina"}, Footing.WATER)
    fight = declaring.with_defaults(fight)
    assert (fight[1].stance.approach, declaring.pool(fight, fight[1]).total.d6) == ("stamina", 2)
    _, fight = legs(fight, ["1/2 handle"])
    fight = declaring.with_defaults(fight)
    assert declaring.pool(fight, fight[1]).total.d6 == 3


def test_someone_who_cannot_swim_drowns_from_the_third_round():
    made, fight = legs(chase({}, Footing.WATER), [], [], [])
    assert ([gait for gait, _ in made], points(fight, "Ash")[0]) == (["adrift"] * 2 + ["drown"], 5)


@pytest.mark.parametrize(
    ("approach", "text", "lead", "result"),
    [
        ("battle", "3/5 attack", 4, ActResult.OUT_OF_REACH),
        ("battle", "3/5 attack", 3, ActResult.HIT),
        ("throw_at", "3/5 throw", 15, ActResult.HIT),
        ("throw_at", "3/4 throw", 15, ActResult.OUT_OF_REACH),
        ("archery", "3/5 shoot", 90, ActResult.HIT),
        ("archery", "3/5 shoot", 91, ActResult.OUT_OF_REACH),
    ],
)
def test_the_gap_limits_blows_and_missiles(approach, text, lead, result):
    fight = chase(
        {"can": "grace:archery grace:throw", "missiles": 1}, terms=Chase(Side.FOES, lead, 900)
    )
    assert results(played(doing(fight, Ash=approach), Ash=[text]))[0] is result


def test_the_quarry_gets_away_at_the_set_gap_and_the_gm_can_move_it():
    fight = chase({}, terms=Chase(Side.FOES, 6, 18), Hare={"deed": 3})
    assert movement.has_escaped(fight := played(declaring.with_defaults(fight)))
    assert movement.gap(movement.with_gap(fight, 3)) == 3
    with pytest.raises(RuleError, match="wider gap"):
        chase({}, terms=Chase(Side.FOES, 6, 6))
    with pytest.raises(RuleError, match="side that flees"):
        chase({}, terms=Chase(Side.THIRD, 6, 9))


def test_a_chase_that_turns_into_a_battle_leaves_no_stamina_to_pay_and_nothing_at_stake():
    _, fight = legs(chase({"action": 2, "can": RUNNER}), ["1/2 run"], "keep")
    fight = fight.with_fighter(fight[1].with_stance(pressed=("eq",)))
    fight = declaring.with_defaults(rounds.recast(fight, Conflict.BATTLE, None))
    assert (fight[1].stance.approach, fight.at_stake(fight[1])) == ("battle", ["hp"])
    assert played(fight).beats == ()
