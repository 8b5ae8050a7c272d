"""A member with no branch of its own must fail loudly, and never act as some other member."""

import ast
from pathlib import Path
from random import Random

import pytest

import rules
from rules.sixten import condition_stages, consequences
from rules.sixten.dice import Set
from rules.sixten.effects import DealDamage, EffectTarget
from rules.sixten.fight import beat, movement
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.uses import Act, Use
from rules.sixten.sheet import Slot
from rules.step import hazards, tables
from tests.rules.fighters import cast, sheet, shown

UNREACHABLE = "Expected code to be unreachable"


class NewMember(str):
    """Stands for a member that has been added to an enum, and to nothing else."""

    threshold = None


TRIP = NewMember("trip")


def fight_with_one_act(use, dice="5/7"):
    fight = shown(cast(Ash={"action": 2}, Brute={"deed": 1}), Ash=["5/7 attack"])
    return fight.with_act(fight.acts[0].but(use=use, set=Set.parse(dice)))


def test_a_maneuver_with_no_branch_does_not_act_as_grapple(monkeypatch):
    monkeypatch.setattr(beat, "MANEUVERS", (*beat.MANEUVERS, TRIP))
    with pytest.raises(AssertionError, match=UNREACHABLE):
        beat.resolve_beat(fight_with_one_act(TRIP))


@pytest.mark.parametrize("use", Use)
def test_every_use_has_a_branch(use):
    [outcome] = beat.resolve_beat(fight_with_one_act(use)).beats[0].outcomes
    assert outcome.act.use is use


@pytest.mark.parametrize("use", beat.STRIVING)
def test_every_travel_use_changes_the_traveller(use):
    fight = fight_with_one_act(use)
    ash = fight.cast[0].with_travel(burden=1)
    assert beat.resolve_beat(fight.with_fighter(ash)).cast[0] != ash


def test_a_travel_use_with_no_branch_does_not_catch_a_breath():
    ash = cast(Ash={}).cast[0]
    with pytest.raises(AssertionError, match=UNREACHABLE):
        movement.strive(ash, Act(Set(5, 7), TRIP, id=1, owner=ash.id))


def test_a_collision_cost_with_no_branch_is_not_free():
    fight = fight_with_one_act(Use.COLLIDE, "3/3")
    with pytest.raises(AssertionError, match=UNREACHABLE):
        beat.resolve_beat(fight, {fight.acts[0].id: CollisionRuling(TRIP)})


def test_a_herb_with_no_branch_is_not_food():
    with pytest.raises(AssertionError, match=UNREACHABLE):
        condition_stages.take(TRIP, sheet(), Random(0))


def test_a_consequence_with_no_branch_is_not_offered(monkeypatch):
    monkeypatch.setitem(consequences.MENUS, TRIP, (consequences.ConsequenceChoice(TRIP),))
    with pytest.raises(AssertionError, match=UNREACHABLE):
        list(consequences.options(TRIP, sheet(), Slot("Brute")))


def test_a_threshold_with_no_branch_is_not_harmed_as_skep_is():
    with pytest.raises(AssertionError, match=UNREACHABLE):
        EffectTarget(sheet()).after(DealDamage(TRIP, 1, Slot("Brute")))


def test_a_hazard_with_no_branch_is_not_a_fixed_amount():
    with pytest.raises(AssertionError, match=UNREACHABLE):
        hazards.hazard(TRIP, 3, tables.DamageType.OTHER, tables.DEFAULTS, Random(0))


def names_members(match):
    """Whether its cases name enum members or classes, and not plain strings or numbers."""
    patterns = [node for case in match.cases for node in ast.walk(case.pattern)]
    return any(isinstance(node, ast.Attribute | ast.MatchClass) for node in patterns)


def test_every_match_over_an_enum_or_a_union_ends_in_assert_never():
    endings = {}
    for path in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Match) and names_members(node):
                endings[f"{path}:{node.lineno}"] = ast.unparse(node.cases[-1].body[-1])
    assert endings
    assert [place for place, code in endings.items() if not code.startswith("assert_never(")] == []
