import re
from itertools import islice, product
from random import Random

import pytest

from rules.sixten import forecast, narration_cues
from rules.sixten.fight.state import Conflict, Grip
from rules.sixten.forecast import Tactic
from rules.sixten.house.options import Options
from rules.sixten.narration_cues import NUMBERS
from rules.sixten.profiles import LENGTH, Profile
from rules.sixten.scene import Visit
from tests.rules.fighters import cast


def duel(profile, deed, place=0, **more):
    """Neither can fall in four rounds."""
    ash, dorn = cast(Ash={"hp": 999}, Dorn={"deed": deed, "hp": 99, "weapon": "plain"}).cast
    dorn = dorn.but(profile=profile, visit=Visit(place=place))
    return forecast.setup([ash, dorn], Conflict.BATTLE, Tactic.SPREAD, Tactic.SPREAD, **more)


def is_borne_out(claim, rounds, pulls, deed):
    """`rounds` holds the sets that went off in each, and `pulls` whether each pull made one."""
    named = sorted(re.findall(r"\d/\d+", claim))
    if found := re.fullmatch(r"fails the first (\w+ )?pulls?", claim):
        failures = NUMBERS.index((found[1] or "one").strip())
        return not any(pulls[:failures]) and not any(rounds[: failures // deed])
    if found := re.fullmatch(r"fails (\w+) in a row from round (\d)", claim):
        length, start = NUMBERS.index(found[1]), (int(found[2]) - 1) * deed
        return any(pulls[at : at + length] == [False] * length for at in range(start, start + deed))
    if found := re.match(r"saves the best for round (\d)", claim):
        totals = [sum(int(each[0]) for each in sets) for sets in rounds]
        return totals[int(found[1]) - 1] == max(totals)
    if found := re.fullmatch(r"falters in round (\d)", claim):
        return rounds[int(found[1]) - 1] == []
    if claim == "never fails in four rounds":
        return all(len(sets) == deed for sets in rounds)
    if found := re.fullmatch(r"gets in early, on count (\d)", claim):
        return min(int(each[2:]) for each in rounds[0]) == int(found[1])
    return claim.startswith("opens") and {*named} <= {*rounds[0]}


def test_every_cue_is_borne_out_by_the_engine():
    for profile, deed, place in product(Profile, (1, 2, 3), (0, 4, 11)):
        setup = duel(profile, deed, place)
        fights = islice(forecast.rounds_of(setup, Random(0)), narration_cues.ROUNDS)
        rounds = [sorted(str(act.set) for act in it.acts if act.owner == 2) for it in fights]
        pulls = [bool(profile.entries[(place + step) % LENGTH]) for step in range(4 * deed)]
        for claim in narration_cues.cues(setup)[2].split(", and "):
            assert is_borne_out(claim, rounds, pulls, deed), (profile, deed, place, claim)


@pytest.mark.parametrize(
    ("profile", "cue"),
    [
        (Profile.THE_SCREWUP, "fails the first three pulls, and fails three in a row from round 2"),
        (Profile.THE_BURNOUT, "opens hard with 6/7 and 5/8"),
        (
            Profile.THE_HULK,
            "gets in early, on count 2, and saves the best for round 4",
        ),
    ],
)
def test_a_cue_tells_the_opening_and_the_most_striking_turn(profile, cue):
    assert narration_cues.cues(duel(profile, deed=3)) == {2: cue}


def test_no_hard_blow_is_promised_of_a_weapon_that_is_yet_to_be_drawn():
    setup = duel(Profile.THE_BURNOUT, deed=2)
    fight = setup.fight.with_fighter(setup.fight[2].with_stance(grip=Grip.SHEATHED))
    assert narration_cues.cues(setup.but(fight=fight)) == {2: "opens with a 6/7"}


def test_no_order_is_promised_where_a_gmc_starts_at_random():
    setup = duel(Profile.THE_SCREWUP, 3, options=Options(random_place=True), coming=[2])
    assert narration_cues.cues(setup) == {
        2: "fails 10 of every 15 pulls, wherever the profile starts"
    }
