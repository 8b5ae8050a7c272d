"""Stealth and Roguery against Observation, on the count."""

import pytest

from rules.sixten.fight import counting
from tests.rules.fighters import cast, counted_up, doing, played, shown, with_options

THIEF = {"can": "grace:stealth grace:roguery grace:dodge"}


@pytest.fixture
def fight():
    return doing(
        cast(Ash=THIEF, Guard={"deed": 1}, Cur={"deed": 1}), Ash="stealth", Guard="thought"
    )


def verdicts(fight, owner=1):
    return [
        (contest.foe, contest.won)
        for beat in fight.beats
        for outcome in beat.outcomes
        for contest in outcome.contests
        if outcome.act.owner == owner
    ]


@pytest.mark.parametrize(
    ("watching", "won"),
    [(["3/4"], True), (["1/2", "5/9"], False), (["4/7"], True), (["4/5"], False), ([], True)],
)
def test_a_sneak_meets_the_best_set_of_each_foe_who_watches(fight, watching, won):
    after = played(fight, Ash=["4/7 task"], Guard=[f"{each} other" for each in watching])
    assert verdicts(after) == [(2, won)]


def test_the_watcher_is_given_the_same_verdict_once(fight):
    after = played(fight, Ash=["4/7 task"], Guard=["1/2 other", "5/9 other"])
    assert verdicts(after, owner=2) == [(1, True)]


@pytest.mark.parametrize(("higher", "won"), [(False, True), (True, False)])
def test_the_campaign_says_which_d10_wins_a_tie(fight, higher, won):
    fight = with_options(fight, higher_d10_wins=higher)
    assert verdicts(played(fight, Ash=["4/7 task"], Guard=["4/9 other"])) == [(2, won)]


def test_a_set_that_will_be_cancelled_notices_nothing(fight):
    fight = fight.with_fighter(fight[2].with_stance(cancels=1))
    assert verdicts(played(fight, Ash=["4/7 task"], Guard=["6/9 other"])) == [(2, True)]


def test_roguery_that_shares_a_roll_is_opposed_too(fight):
    after = played(doing(fight, Ash="dodge"), Ash=["2/7 task:roguery"], Guard=["3/4 other"])
    assert verdicts(after) == [(2, False)]


def test_a_pc_who_looks_spots_a_gmc_who_sneaks(fight):
    fight = doing(fight, Ash="spot", Guard="else_stealth")
    assert verdicts(played(fight, Ash=["5/7 task"], Guard=["3/4 other:stealth"])) == [(2, True)]


def test_the_count_stops_with_the_verdict(fight):
    fight = shown(fight, Ash=["4/7 task"], Cur=["2/9 attack"])
    stopped = counting.count_on(fight, {}, to_the_end=True)
    assert (len(stopped.beats), len(counted_up(fight).beats)) == (1, 2)
