"""Runs every worked case in tests/cases/, or in the folder that COUNTUP_CASES names."""

import os
import re
import tomllib
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from rules.sixten import assembly, odds
from rules.sixten.dealing import NoDeal, deal
from rules.sixten.dice import Pool, Roll
from rules.sixten.fight import declaring, rounds
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.thresholds import Threshold
from rules.step.odds import chance
from rules.step.tables import DEFAULTS
from tests.rules import fighters
from tests.rules.plans import broken_rules, plan_of

FOLDER = Path(os.environ.get("COUNTUP_CASES") or Path(__file__).parent / "cases")
FILES = [tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml"))]


def check_assembly(case):
    roll = Roll.parse(case["roll"])
    hardest, fastest = assembly.hardest(roll), assembly.fastest(roll)
    assert len(hardest.collisions) == len(fastest.collisions) == case["collisions"]
    assert sum(each.d6 for each in hardest.successes) == case["hardest"]
    assert min((each.d10 for each in fastest.successes), default=0) == case["fastest"]


def check_odds(case):
    pool = Pool(*map(int, re.fullmatch(r"(\d+)d6/(\d+)d10", case["pool"]).groups()))
    assert list(odds.at_least(pool)) == [Fraction(chance) for chance in case["at_least"]]
    if "forced" in case:
        assert odds.forced_collision(pool) == Fraction(case["forced"])


def check_deal(case):
    plan = plan_of(case["scenes"])
    if case["possible"]:
        assert broken_rules(plan, deal(plan, Random(1))) == []
    else:
        with pytest.raises(NoDeal):
            deal(plan, Random(1))


def check_fight(case):
    fight = fighters.cast(**case["cast"])
    for choices in case["round"]:
        intents = {}
        for name, choice in choices.items():
            assert fighters.named(fight, name).helpless == ("at" not in choice)
            if "at" in choice:
                fight = fighters.aimed(fight, name, choice["at"])
                intents[fighters.named(fight, name).id] = declared(fight, name, choice)
        fight = fighters.counted_up(rounds.show_sets(fight, intents))
        for name, choice in choices.items():
            thresholds = fighters.named(fight, name).sheet.thresholds
            expected = {"eq": 10, "skep": 10} | choice["then"]
            assert {each.value: thresholds[each].now for each in Threshold} == expected, name
        fight = rounds.next_round(fight)


def declared(fight, name, choice):
    fighter = fighters.named(fight, name)
    texts = choice.get("sets", [])
    intents = [fighters.intent(fight, name, text) for text in texts if text != "F"]
    if fighter.is_gmc:
        pulled = [str(entry or "F") for entry in declaring.coming_entries(fight, fighter)]
        assert pulled == [text.split()[0] for text in texts]
        return intents
    pool = declaring.pool(fight, fighter).total
    assert str(pool) == choice["pool"]
    assert pool.rollable == ("roll" in choice)
    roll = Roll.parse(choice["roll"], pool) if pool.rollable else Roll()
    leftover = assembly.assemble(roll, [intent.set for intent in intents]).leftover
    assert sorted(map(str, leftover)) == sorted(choice.get("leftover", []))
    return intents + [Intent(each, Use.COLLIDE) for each in leftover]


def check_step(case):
    dice = DEFAULTS.dice(case["step"])
    assert list(dice) == case["dice"]
    assert chance(dice, case["difficulty"]) == Fraction(case["chance"])


CHECKS = {
    "step": check_step,
    "assembly": check_assembly,
    "odds": check_odds,
    "deal": check_deal,
    "fight": check_fight,
}


@pytest.mark.parametrize(
    ("kind", "case"),
    [
        pytest.param(kind, case, id=f"{kind}: {case.get('name') or next(iter(case.values()))}")
        for file in FILES
        for kind in CHECKS
        for case in file.get(kind, [])
    ],
)
def test_case(kind, case):
    CHECKS[kind](case)
