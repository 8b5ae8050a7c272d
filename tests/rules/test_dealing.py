from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sixten import profile_solver
from rules.sixten.dealing import Hold, NoDeal, NoRepeatRule, deal, in_the_way
from rules.sixten.profiles import Profile
from tests.rules.plans import broken_rules, plan_of

TEN = [f"G{number}" for number in range(10)]
LABELS = [profile.label for profile in Profile]


def dealt_plan(scenes):
    plan = plan_of(scenes)
    dealt = deal(plan, Random(1))
    return [role.but(profile=dealt[role.id]) for role in plan]


@given(
    st.lists(st.integers(1, 15), min_size=6, max_size=6),
    st.lists(st.sets(st.integers(0, 5), min_size=2, max_size=4).map(tuple), max_size=7),
)
def test_the_search_agrees_with_trying_everything(options, groups):
    def legal(colours):
        return all(colours[a] != colours[b] for g in groups for a, b in combinations(g, 2))

    ways = [way for way in product(*map(profile_solver.bits, options)) if legal(way)]
    found = profile_solver.solve(options, groups, [0] * 6, Random(1))
    assert tuple(found) in ways if ways else found is None


def test_forty_scenes_of_ten_are_dealt_with_hardly_a_wrong_turn(monkeypatch):
    """How long it takes is in the benchmarks; this holds the search to one pass."""
    monkeypatch.setattr(profile_solver, "MAX_FAILURES", 9)
    plan = plan_of([TEN] * 40)
    assert broken_rules(plan, deal(plan, Random(1))) == []


def test_a_knot_late_in_a_long_plan_is_named_alone():
    rest = [f"X{n}: {label}" for n, label in enumerate(LABELS[2:])]
    other = [f"Y{n}: {label}" for n, label in enumerate(LABELS[2:])]
    # Only two profiles are free in each scene, and B sits out the one in which A must swap.
    plan = plan_of(
        [TEN] * 37 + [["A", "B", *rest], ["A", "C", *other], ["A", "B", *[f"Z{t}" for t in rest]]]
    )
    with pytest.raises(NoDeal) as refusal:
        deal(plan, Random(1))
    assert {role.scene for role in refusal.value.at_fault} == {37, 38, 39}


def test_two_clashing_pins_are_named_with_their_rule():
    plan = plan_of([["Sun", "Varr: The Hulk"], ["Sun"], ["Varr: The Hulk", "Sun"]])
    with pytest.raises(NoDeal) as refusal:
        deal(plan, Random(1))
    assert refusal.value.at_fault == {
        plan[1]: {NoRepeatRule.SEQUENCE},
        plan[3]: {NoRepeatRule.SEQUENCE},
    }


@pytest.mark.parametrize(
    ("scenes", "rule"),
    [
        ([["A: The Hulk"]] * 2, NoRepeatRule.SEQUENCE),
        ([["A: The Hulk", "B: The Hulk"]], NoRepeatRule.SHARING),
    ],
)
def test_a_waiver_frees_one_appearance_from_one_rule(scenes, rule):
    first, second = plan_of(scenes)
    assert set(deal([first, second.but(waived=(rule,))], Random(1)).values()) == {Profile.THE_HULK}
    with pytest.raises(NoDeal):
        deal([first, second.but(waived=tuple(set(NoRepeatRule) - {rule}))], Random(1))


def test_dealing_again_changes_nothing():
    plan = dealt_plan([TEN, [*TEN, "G10", "G11"], TEN[:4]])
    assert deal(plan, Random(2)) == {role.id: role.profile for role in plan}


def test_a_dealt_profile_gives_way_to_a_pin_and_the_others_stay():
    plan = dealt_plan([TEN[:5]] * 3)
    robbed = plan[6]
    assert robbed.profile not in in_the_way(plan, plan[5])
    plan[5] = plan[5].but(profile=robbed.profile, hold=Hold.PINNED)
    dealt = deal(plan, Random(2))
    clashing = {role.id for role in (plan[0], robbed, plan[10]) if role.profile == robbed.profile}
    assert {role.id for role in plan if dealt[role.id] != role.profile} == clashing


@pytest.mark.parametrize("size", [11, 20, 37, 60])
def test_a_crowd_shares_profiles_evenly_and_still_changes_them(size):
    plan = plan_of([[f"G{number}" for number in range(size)]] * 4)
    dealt = deal(plan, Random(size))
    assert broken_rules(plan, dealt) == []
    for scene in range(4):
        uses = Counter(dealt[role.id] for role in plan if role.scene == scene)
        assert {uses[profile] for profile in Profile} <= {size // 10, -(-size // 10)}


def test_fixed_profiles_stay_when_a_crowd_shrinks_to_ten():
    plan = [role.but(hold=Hold.FIXED) for role in plan_of([["A: The Hulk", "B: The Hulk"]])]
    assert set(deal(plan, Random(1)).values()) == {Profile.THE_HULK}


def test_the_two_profiles_without_a_failure_add_up_as_the_book_says():
    assert {len(profile.entries) for profile in Profile} == {15}
    for profile in (Profile.LUCKY_PIERRE, Profile.THE_SMOOTH):
        assert sum(entry.d6 for entry in profile.entries) == 52
        assert sum(entry.d10 for entry in profile.entries) == 82
