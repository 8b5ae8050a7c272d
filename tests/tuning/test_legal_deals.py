from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from rules.sixten import dealing
from rules.sixten.dealing import Hold, ProfileAssignment
from rules.sixten.profiles import Profile
from rules.sixten.tuning import legal_deals
from rules.sixten.tuning.legal_deals import Dealer
from rules.sixten.tuning.lineups import Lineup
from tests.tuning.scopes import HERO, SCENE, THUG, scope

THREE = tuple(Profile)[:3]
HULK, SMOOTH = Profile.THE_HULK, Profile.THE_SMOOTH


def keeps_both_rules(plan, profiles):
    held = dict(zip(plan, profiles, strict=True))
    for gmc in {role.gmc for role in plan}:
        if any(a == b for a, b in pairwise(held[role] for role in plan if role.gmc == gmc)):
            return False
    return len({(role.scene, held[role]) for role in plan}) == len(plan)


def any_deal(plan):
    """The slow twin: every way to give out the profiles that nobody holds."""
    ways = product(*([role.held] if role.held else THREE for role in plan))
    return any(keeps_both_rules(plan, way) for way in ways)


def some_neighbours(dice):
    """GMCs 2 and 3 are in the scene that is tuned, and 4 never is."""
    roles = []
    for scene in (SCENE - 1, SCENE + 1):
        for gmc in dice.sample([2, 3, 4], dice.randint(1, 3)):
            pin = dice.choice(THREE) if dice.random() < 0.4 else None
            hold = Hold.PINNED if pin else Hold.DEALT
            roles.append(ProfileAssignment(10 * scene + gmc, gmc, scene, pin, hold))
    return roles


def test_a_lineup_is_legal_exactly_when_some_deal_of_the_whole_plan_has_it():
    dice, verdicts = Random(610), Counter()
    for _ in range(40):
        found = scope(elsewhere=some_neighbours(dice), profiles=THREE, Ash=HERO, A=THUG, B=THUG)
        for first, second in product(THREE, repeat=2):
            chosen = {2: first, 3: second}
            whole = [
                role.but(profile=chosen[role.gmc], hold=Hold.PINNED)
                if role.scene == SCENE
                else role
                for role in found.plan
            ]
            lineup = Lineup((), {gmc: each.value for gmc, each in chosen.items()})
            assert legal_deals.is_legal(found, lineup) == any_deal(whole)
            verdicts[any_deal(whole)] += 1
    assert min(verdicts[True], verdicts[False]) > 50


def test_what_suits_the_nearby_part_of_a_plan_suits_the_whole():
    dice, passed = Random(610), 0
    for _ in range(60):
        casts = [(scene, dice.sample(range(5), dice.randint(2, 3))) for scene in range(8)]
        plan = [ProfileAssignment(10 * at + gmc, gmc, at) for at, cast in casts for gmc in cast]
        dealt = dealing.deal_if_possible(plan, dice, THREE)
        if dealt is None:
            continue
        holds = [Hold.DEALT] * 3 + [Hold.PINNED]
        plan = [role.but(profile=dealt[role.id], hold=dice.choice(holds)) for role in plan]
        plan = [it.but(profile=None) if not it.held and dice.random() < 0.1 else it for it in plan]
        pins = dict(zip(casts[4][1], dice.sample(THREE, 3), strict=False))

        def has_deal(roles, pins=pins):
            pinned = [
                it.but(profile=pins[it.gmc], hold=Hold.PINNED) if it.scene == 4 else it
                for it in roles
            ]
            return dealing.deal_if_possible(pinned, dice, THREE) is not None

        if has_deal(legal_deals.nearby(plan, 4)):
            passed += 1
            assert has_deal(plan)
    assert passed > 10


def test_the_nearby_part_of_a_long_plan_is_short():
    plan = [ProfileAssignment(at, 1, at, THREE[at % 2]) for at in range(500)]
    assert [role.scene for role in legal_deals.nearby(plan, 250)] == [248, 249, 250, 251, 252]


def test_an_extra_cannot_go_if_that_leaves_two_like_pins_side_by_side():
    around = [ProfileAssignment(at, 3, at, HULK, Hold.PINNED) for at in (SCENE - 1, SCENE + 1)]
    found = scope(limits=(1, 2), elsewhere=around, Ash=HERO, Thug1=THUG, Thug2=THUG)
    assert legal_deals.is_legal(found, Lineup((2,), {2: HULK.value, 3: SMOOTH.value}))
    assert not legal_deals.is_legal(found, Lineup((1,), {2: HULK.value}))


@pytest.mark.parametrize("number", [9, 12, 22])
def test_a_crowd_shares_the_profiles_evenly_whatever_is_wished(number):
    found = scope(pinned=["Boss"], limits=(1, 22), Ash=HERO, Boss=THUG, Thug=THUG)
    dealer = Dealer(found, (number,))
    dealt = dealer.deal(dict.fromkeys(dealer.options, SMOOTH.value), Random(1))
    uses = Counter([SMOOTH.value, *dealt.values()])
    assert len(dealt) == number
    assert len(uses) == len(Profile)
    assert max(uses.values()) - min(uses.values()) <= 1
