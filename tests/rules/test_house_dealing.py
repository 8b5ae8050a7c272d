from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sixten import profile_solver
from rules.sixten.dealing import Hold, NoDeal, ProfileAssignment, deal, deal_if_possible, in_the_way
from rules.sixten.profiles import Profile
from tests.rules.house_entries import house_profiles
from tests.rules.plans import broken_rules, plan_of

[TIDE] = house_profiles(1)
ELEVEN = (*Profile, TIDE)
THREE = (Profile.THE_HULK, *house_profiles(2))
REMOVED = TIDE.but(id="h_removed")


def crowd(size):
    return [f"G{number}" for number in range(size)]


def pinned(role, profile):
    return role.but(profile=profile, hold=Hold.PINNED)


@given(
    st.dictionaries(
        st.tuples(st.integers(0, 2), st.integers(0, 3)),
        st.sampled_from([None, None, *THREE, REMOVED]),
        max_size=7,
    )
)
def test_dealing_agrees_with_trying_every_deal(pins):
    plan = [
        ProfileAssignment(number, gmc, scene, pin, Hold.PINNED if pin else Hold.DEALT)
        for number, ((scene, gmc), pin) in enumerate(sorted(pins.items(), key=lambda pin: pin[0]))
    ]
    every = product(*([role.held] if role.held else THREE for role in plan))
    legal = [way for way in map(dict, map(enumerate, every)) if not broken_rules(plan, way, 3)]
    found = deal_if_possible(plan, Random(1), THREE)
    assert found in legal if legal else found is None


def test_eleven_gmcs_share_nothing_among_eleven_profiles():
    assert set(deal(plan_of([crowd(11)]), Random(1), ELEVEN).values()) == set(ELEVEN)


def test_two_pins_cannot_share_while_there_are_profiles_for_all():
    plan = plan_of([["A: The Hulk", "B: The Hulk", *crowd(9)]])
    assert deal_if_possible(plan, Random(1))
    with pytest.raises(NoDeal):
        deal(plan, Random(1), ELEVEN)


def test_a_larger_crowd_spreads_over_the_house_profiles_too():
    dealt = deal(plan_of([crowd(22)]), Random(1), ELEVEN)
    assert Counter(dealt.values()) == dict.fromkeys(ELEVEN, 2)


def test_an_edited_profile_is_still_the_same_one():
    first, second = plan_of([["A"], ["A"]])
    old_copy = TIDE.but(name="The Ebb", entries=Profile.THE_HULK.entries)
    assert list(in_the_way([pinned(first, old_copy), second], second, ELEVEN)) == [TIDE]


def test_two_profiles_with_one_name_and_the_same_entries_are_still_two():
    twin = TIDE.but(id="h_twin")
    first, second = plan_of([["A", "B"]])
    dealt = deal([pinned(first, TIDE), pinned(second, twin)], Random(1), (*ELEVEN, twin))
    assert dealt == {0: TIDE, 1: twin}


def test_a_removed_profile_stays_where_it_is_fixed_and_nowhere_else():
    first, second = (role.but(profile=REMOVED) for role in plan_of([["A"], ["B"]]))
    dealt = deal([first.but(hold=Hold.FIXED), second], Random(1))
    assert (dealt[0], dealt[1] in list(Profile)) == (REMOVED, True)


@pytest.mark.parametrize(("size", "house"), [(60, 200), (60, 50)])
def test_full_casts_are_dealt_from_many_profiles_with_hardly_a_wrong_turn(monkeypatch, size, house):
    monkeypatch.setattr(profile_solver, "MAX_FAILURES", 9)
    profiles = (*Profile, *house_profiles(house))
    plan = plan_of([crowd(size)] * 3)
    assert broken_rules(plan, deal(plan, Random(1), profiles), len(profiles)) == []
