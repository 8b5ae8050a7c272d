"""Abilities as a spreadsheet's cell holds them."""

from random import Random

import pytest

from rules import ability_cell
from rules.abilities import MAX_ABILITIES, Moment
from rules.errors import RuleError
from rules.sixten import ability_effects as sixten_effects
from rules.sixten.abilities import Ability
from rules.sixten.conditions import HouseCondition
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written_effect import BOOK_CONDITIONS, Verb, WrittenEffect, read_effect
from rules.sixten.skills import HouseCategory, Skill
from rules.step import ability_effects as step_effects
from rules.step.abilities import StepAbility, StepEffect, StepEffectKind

AWKWARD = "Cold; (very) [so], a|b: \\ c"
HOUSE = HouseEntries(
    conditions=(HouseCondition(id="cold", name=AWKWARD),),
    categories=(HouseCategory(id="ski", name=AWKWARD, skill=Skill.ATHLETICS),),
)
REGENERATES = Ability(
    name="Regenerates",
    text="Its wounds close.",
    moment=Moment.ROUND_START,
    effects=(HouseEffect(EffectKind.POINTS, number=2),),
)


def sixten(cell):
    return ability_cell.read(cell, Ability, lambda text: sixten_effects.read(text, HOUSE))


def step(cell):
    return ability_cell.read(cell, StepAbility, step_effects.read)


def as_sixten(ability):
    return ability_cell.written(ability, sixten_effects.written)


@pytest.mark.parametrize(
    "cell",
    [
        "Regenerates (round start): Its wounds close. [+2 HP]",
        "  Regenerates(ROUND-START) :Its  wounds close.[ + 2hp ]. \r\n",
        "Regenerates (at the round’s start) – Its wounds close. [regains 2 Hit Points;]",
        "Regenerates\N{NO-BREAK SPACE}(Start of round) - Its wounds close. [self: ＋2 HP]",
    ],
)
def test_a_cell_is_read_however_it_is_typed(cell):
    assert sixten(cell) == (REGENERATES,)


def test_an_ability_with_no_moment_is_at_will():
    assert sixten("Flies\nHowls: at the moon") == (
        Ability(name="Flies"),
        Ability(name="Howls", text="at the moon"),
    )


@pytest.mark.parametrize("between", ["\n", "\r\n", " | ", "; "])
def test_abilities_can_be_parted_in_several_ways(between):
    found = sixten(f"Bite (on wounding) [other: –1d6 Eq]{between}Rises (at zero, stops)")
    assert [(each.name, each.stops) for each in found] == [("Bite", False), ("Rises", True)]


def test_commas_part_effects_too():
    [ability] = sixten("Rage [+2 HP, enraged]")
    assert as_sixten(ability) == "Rage (at will) [+2 HP; becomes Enraged]"


@pytest.mark.parametrize(
    "effect",
    [
        "-3 Skep",
        "+2d10 Eq",
        "other: loses half HP",
        "regains all Eq",
        "becomes Sullen",
        "other: Smug next scene",
        "other: -1d6/+1d10 next roll",
        "other: gains Drowsy (2 hours)",
        "gains Poisoned, first hour",
        "ends Asleep",
        "other: gains Webbed (ban on Athletics, this scene)",
        "other: gains Shaken (-1d6 on all, one roll)",
        "other: gains Marked (new, 3 days)",
    ],
)
def test_each_sixten_effect_is_written_as_it_was_read(effect):
    assert as_sixten(*sixten(f"Trick [{effect}]")) == f"Trick (at will) [{effect}]"


@pytest.mark.parametrize(
    "written",
    [
        *(WrittenEffect(does=Verb.GAINS, condition=kind) for kind in BOOK_CONDITIONS),
        WrittenEffect(does=Verb.GAINS, condition="cold", lasts="until cleared"),
        WrittenEffect(does=Verb.IS_RID_OF, condition="cold"),
        WrittenEffect(does=Verb.GAINS_NEW, name=AWKWARD, dice="-1d6", rolls="ski"),
        WrittenEffect(does=Verb.GAINS_NEW, name="Asleep", rolls="battle"),
    ],
    ids=lambda written: f"{written.does} {written.condition or written.name}",
)
def test_any_condition_comes_back_from_a_cell(written):
    ability = Ability(name="Trick", effects=(read_effect(written, HOUSE),))
    assert sixten(as_sixten(ability)) == (ability,)


@pytest.mark.parametrize(
    "effect",
    [
        "heals 2 Wounds",
        "other: takes 1 Wound",
        "other: 8 damage",
        "other: Step 7 damage (missiles)",
        "other: fire of Size 3",
        "other: gains Dazed (−2 Steps, this scene)",
        "gains Marked",
        "gains Slow (−1 Step, 3 hours)",
        "ends Dazed",
        "other: Horror test at 7",
        "other: Pain test at 4",
    ],
)
def test_each_step_effect_is_written_as_it_was_read(effect):
    [ability] = step(f"Trick [{effect}]")
    assert ability_cell.written(ability, step_effects.written) == f"Trick (at will) [{effect}]"


def test_any_words_come_back_from_a_cell():
    dice = Random(14)
    pieces = [*"()[]:;,|\\-–.=", "a", "Ж", " b", "(at will)", " (at zero, stops)", "other: "]

    def words():
        return " ".join(f"{''.join(dice.choices(pieces, k=3))}".split())

    for _ in range(2000):
        effect = StepEffect(StepEffectKind.CONDITION, name=words())
        ability = StepAbility(name=words(), text=words(), effects=(effect,) * dice.randrange(3))
        assert step(ability_cell.written(ability, step_effects.written)) == (ability,)


@pytest.mark.parametrize(
    ("read", "cell", "cause"),
    [
        (sixten, "Heals (round strat): Slowly.", r"“\(round strat\)” is no moment"),
        (sixten, "Heals [2 HP]", "“Heals”: “2 HP” could be a gain or a loss"),
        (sixten, "Heals [+2 HP] each round", "square bracket out of place"),
        (sixten, "Heals [+2 HP", "square bracket out of place"),
        (sixten, "Heals: slowly (round start)", "moment straight after the name"),
        (sixten, "Bite (on wounding): ow. Howl (at will): oo", "two moments"),
        (sixten, "Bite (on wounding): It hurts\nand it goes on hurting.", "has no name"),
        (sixten, "(at zero): Gets up.", "needs a name"),
        (sixten, "Bite [other: -1 HP, +1 HP]", "is no effect"),
        (sixten, "Bite [other: gains Itchy]", "no condition “Itchy”"),
        (sixten, "Bite [+99 HP]", "from 1 to 40"),
        (sixten, "Bite\nBITE", "cannot both be called Bite"),
        (sixten, "Howl (at will, stops)", "no moment to stop play at"),
        (sixten, f"Howl: {'o' * 601}", "limit is 600"),
        (sixten, f"Howl [{'+1 HP;' * 7}]", "at most 6 effects"),
        (sixten, "|".join(map(str, range(MAX_ABILITIES + 1))), "at most 12 abilities"),
        (sixten, "(" * 100_000, "more than the 12 abilities"),
        (step, "Heals [+1 Wound]", "could heal or hurt"),
        (step, "Heals [heals 7 Wounds]", "from 1 to 6"),
        (step, "Spits [other: 4 damage (acid)]", "“acid” is no type of damage"),
        (step, "Glares [other: gains Dazed (1 Step)]", "write -1 Step"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_cell_that_is_unclear_or_past_a_limit_is_refused_with_its_cause(read, cell, cause):
    with pytest.raises(RuleError, match=cause):
        read(cell)
