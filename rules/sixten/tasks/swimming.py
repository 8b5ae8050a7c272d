"""Swim, and Stamina in the water."""

from collections.abc import Mapping

from rules.sixten.condition_stages import gain
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.effects import ChangePoints, LoseConditions
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.tasks.base import (
    MOST_SETS,
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    TargetKind,
    Task,
    athletics,
    choice,
    hard_then_soon,
    longest,
    says,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted

SWALLOWS_WATER = ChangePoints(Threshold.HP, -1)
IN_DEEP_WATER = (ConditionKind.ADRIFT, ConditionKind.DROWNING)
BURDEN = choice("burden", "Armor pieces and things in hand", *map(str, range(7)))
NO_SWIM = "In deep water you have two rounds to get out, and then drown at 5 HP a round."
ADRIFT = ("I am in deep water", (gain(ConditionKind.ADRIFT),))


def _swim_across(facts: OutcomeContext) -> OutcomeParts:
    return [f"You get across, with {facts.set}."]


def _swim(facts: OutcomeContext) -> OutcomeParts:
    return [f"You swim {counted(len(facts.sets), 'yard')}."]


def _handle(facts: OutcomeContext) -> OutcomeParts:
    yield f"You handle {counted(len(facts.sets), 'thing')}, or hold as many people up."
    for who in dict.fromkeys(pick.target for pick in facts.picks):
        sheet = facts.sheet_of(who) if who and who != facts.me.id else None
        if who and sheet and any(map(sheet.has, IN_DEEP_WATER)):
            yield OfferedEffects(who, (LoseConditions(IN_DEEP_WATER, "held above the water"),))


def _swim_on(facts: OutcomeContext) -> OutcomeParts:
    return [f"You last {counted(facts.set.d10, 'more round')}."]


def _swallow_water(facts: OutcomeContext) -> OutcomeParts:
    return ["You swallow water. Check again next round.", facts.mine(SWALLOWS_WATER)]


def _swim_count(sheet: Pc, choices: Mapping[str, str]) -> int:
    return sheet.stats[Stat.ACTION] - int(choices.get("burden", 0))


def _weighed_down(sheet: Pc, choices: Mapping[str, str]) -> Pool:
    return Pool(d6=min(0, _swim_count(sheet, choices)))


def _breathe(facts: OutcomeContext) -> OutcomeParts:
    rounds = max(0, _swim_count(facts.sheet, facts.choices))
    yield f"Your Stamina count starts again at {counted(rounds, 'round')}."


TASKS = [
    Task(
        "swim_across",
        "Swim across",
        "Any set gets you over. In a race the higher d6 wins, and the d10s settle a tie.",
        athletics(CategoryKind.SWIM),
        _swim_across,
        says("You must find another way."),
        best=hard_then_soon,
        stand_ins=(Skill.LOVE,),
        untrained=NO_SWIM,
        otherwise=ADRIFT,
    ),
    Task(
        "swim",
        "Swim a round",
        "Each set moves you a yard, handles a thing or holds someone up, "
        "or restarts your Stamina count. That count is Action, less one for each piece of armor "
        "or thing in hand; each point below 0 costs a d6.",
        athletics(CategoryKind.SWIM),
        _swim,
        says("You flounder where you are, but stay afloat."),
        worth=MOST_SETS,
        choices=(BURDEN,),
        dice=_weighed_down,
        dice_source="Weighed down",
        splits=True,
        also=("swim_handle", "swim_breathe"),
        stand_ins=(Skill.LOVE,),
        untrained=NO_SWIM,
        otherwise=ADRIFT,
    ),
    Task(
        "swim_handle",
        "Handle or hold",
        "",
        athletics(CategoryKind.SWIM),
        _handle,
        aim=TargetKind.HELP,
    ),
    Task("swim_breathe", "Catch your breath", "", athletics(CategoryKind.SWIM), _breathe),
    Task(
        "swim_on",
        "Stamina in the water",
        "Due when a swimmer’s count runs out. Failing costs "
        "1 HP, and it is due again next round unless a Swim set restarts the count.",
        athletics(CategoryKind.STAMINA),
        _swim_on,
        _swallow_water,
        best=longest,
        choices=(BURDEN,),
        dice=_weighed_down,
        dice_source="Weighed down",
        stand_ins=(Skill.LOVE, Skill.HATE),
        untrained="Each round that Stamina is due costs you 1 HP.",
        otherwise=("Lose 1 HP", (SWALLOWS_WATER,)),
    ),
]
