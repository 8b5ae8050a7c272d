"""The approach that a fighter starts a round on."""

import pytest

from rules.sides import Side
from rules.sixten.fight import declaring, rounds, weapons
from rules.sixten.fight.state import Chase, Conflict, Grip
from tests.rules.fighters import cast, doing, played

BRUTE = {"deed": 1, "hp": 30}
ARCHER = {"grace": 5, "can": "grace:archery"}


def starts_on(fight):
    return declaring.with_defaults(fight)[1].approach.key


def after_a_round(fight, approach):
    return rounds.next_round(played(doing(fight, Ash=approach)))


@pytest.mark.parametrize(
    ("ash", "expected"),
    [
        (ARCHER, "archery"),
        (ARCHER | {"battle": 5}, "battle"),  # its sets can dodge too
        ({"grace": 5}, "battle"),  # no category
        ({"athletics": 4, "can": "athletics:throw", "missiles": 2}, "throw_at"),
        ({"athletics": 4, "can": "athletics:throw"}, "hurl"),
        ({"athletics": 4, "can": "athletics:throw", "battle": 3, "weapon": "plain"}, "battle"),
        (ARCHER | {"athletics": 5, "can": "athletics:pummel grace:archery"}, "archery"),
        ({"athletics": 4, "can": "athletics:pummel", "weapon": "plain"}, "bludgeon"),
    ],
)
def test_a_pc_starts_on_the_best_attack(ash, expected):
    assert starts_on(cast(Ash=ash, Brute=BRUTE)) == expected


def test_a_gmc_starts_on_battle():
    assert starts_on(cast(Brute=BRUTE | {"flaw": True}, Ash=ARCHER)) == "battle"


def test_what_was_chosen_last_round_is_kept():
    assert starts_on(after_a_round(cast(Ash=ARCHER, Brute=BRUTE), "battle")) == "battle"


def test_after_a_deed_that_is_not_kept_the_best_attack_is_back():
    assert starts_on(after_a_round(cast(Ash=ARCHER, Brute=BRUTE), "hold")) == "archery"


def test_an_archer_who_has_dropped_the_bow_starts_on_battle():
    fight = cast(Ash=ARCHER, Brute=BRUTE)
    assert starts_on(fight.with_fighter(fight[1].with_stance(bowless=True))) == "battle"


def test_an_archer_who_has_picked_up_the_bow_shoots_again():
    fight = cast(Ash=ARCHER | {"weapon": "plain"}, Brute=BRUTE)
    fight = fight.with_fighter(weapons.with_grip(doing(fight, Ash="archery")[1], Grip.DROPPED))
    fight = played(declaring.with_defaults(fight), Ash=["2/3 draw"])
    assert fight[1].approach.key == "battle"
    assert starts_on(rounds.next_round(fight)) == "archery"


def test_an_archer_starts_an_argument_with_words():
    assert starts_on(cast(Ash=ARCHER, Brute=BRUTE).but(conflict=Conflict.REASON)) == "argue"


def test_a_pc_with_no_dice_to_persuade_starts_on_reason():
    fight = cast(Ash={"mood": "sullen"}, Brute=BRUTE).but(conflict=Conflict.PERSUASION)
    assert starts_on(fight) == "argue"


@pytest.mark.parametrize(("yards", "expected"), [(20, "archery"), (40, "sprint")])
def test_in_a_chase_an_attack_is_kept_only_while_it_reaches(yards, expected):
    chase = Chase(Side.FOES, lead=3 * yards, escape=600)
    fight = cast(Ash=ARCHER, Brute=BRUTE).but(conflict=Conflict.CHASE, chase=chase)
    assert starts_on(fight) == "sprint"
    assert starts_on(doing(fight, Ash="archery")) == expected
