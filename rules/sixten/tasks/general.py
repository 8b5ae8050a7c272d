"""Observation, and the Skills that have no categories."""

from dataclasses import replace

from rules.sixten.effects import ChangePoints
from rules.sixten.sheet import WeaponQuality, force
from rules.sixten.skills import Skill
from rules.sixten.tasks import defences, foraging, option_codes, tongues
from rules.sixten.tasks.base import (
    OutcomeContext,
    OutcomeParts,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    general,
    hard_then_soon,
    says,
    soonest,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted, listed


def _track(facts: OutcomeContext) -> OutcomeParts:
    unit = "minute" if facts.choices["trail"] == option_codes.FRESH_TRAIL else "hour"
    yield f"You pick up the trail in {counted(facts.set.d10, unit)}."
    yield TimeTaken.of(facts.set.d10, unit)


def _strike(facts: OutcomeContext) -> OutcomeParts:
    armed = facts.sheet.gear.weapon is not WeaponQuality.NONE
    yield f"{defences.hits(force(each.d6, armed) for each in facts.sets)}."
    yield from facts.harm(Threshold.HP, lambda dice: force(dice.d6, armed))


def _sway(threshold: Threshold, extra: int, facts: OutcomeContext) -> OutcomeParts:
    blows = listed(str(each.d6 + extra) for each in facts.sets)
    yield f"You make your case, for {blows} {threshold.short} before any resistance."
    yield from facts.harm(threshold, lambda dice: dice.d6 + extra)


def _argue(facts: OutcomeContext) -> OutcomeParts:
    return _sway(Threshold.SKEP, 0, facts)


def _persuade(facts: OutcomeContext) -> OutcomeParts:
    return _sway(Threshold.EQ, 0, facts)


def _notice(facts: OutcomeContext) -> OutcomeParts:
    return [f"You notice {counted(facts.total, 'detail')}."]


def _spot(facts: OutcomeContext) -> OutcomeParts:
    return [f"You spot it, if {facts.set} beats the set that hid it."]


def _histrionics(facts: OutcomeContext) -> OutcomeParts:
    """A blow on a sheet is paid for as it lands. Any other is the GM's to tell, and paid now."""
    if aimed := tuple(pick for pick in facts.picks if pick.target):
        blows = listed(str(pick.set.d6) for pick in aimed)
        yield f"You make your case, for {blows} Eq before any resistance."
        yield "Histrionics costs you 1 Eq for each set that it makes a point worse."
        yield from replace(facts, picks=aimed).harm(
            Threshold.EQ, lambda dice: dice.d6, histrionics=True
        )
    told = tuple(pick for pick in facts.picks if not pick.target)
    eq = facts.sheet.thresholds[Threshold.EQ].now
    if paid := told[:eq]:
        yield from _sway(Threshold.EQ, 1, replace(facts, picks=paid))
        yield facts.mine(ChangePoints(Threshold.EQ, -len(paid)))
    if plain := told[eq:]:
        yield from _persuade(replace(facts, picks=plain))


def _succeed(facts: OutcomeContext) -> OutcomeParts:
    yield f"You succeed: {facts.set.d6} of 6 for effect, on {facts.set.d10} for time."


OBSERVATION = general(Skill.OBSERVATION)
HATE = (Skill.HATE,)
_TRAIL = TaskChoice(
    "trail",
    "The trail",
    (TaskOption(option_codes.FRESH_TRAIL, "Fresh"), TaskOption(option_codes.OLD_TRAIL, "Old")),
)

TASKS = [
    Task(
        "battle",
        "Strike a blow",
        "Outside an encounter: each set does its d6, or 3 at most unarmed.",
        general(Skill.BATTLE),
        _strike,
        says("You miss."),
        aim=TargetKind.HURT,
        stand_ins=(Skill.LOVE, Skill.HATE),
    ),
    defences.PARRY,
    defences.HOLD_ON,
    Task(
        "persuade",
        "Persuade",
        "Each set costs the listener its d6 in Eq, and 1 or 2 more if "
        "they love you. Someone who knows that you hate them is harder to sway.",
        general(Skill.PERSUASION),
        _persuade,
        says("They are unmoved."),
        aim=TargetKind.SWAY,
        also=("histrionics",),
        choices=(tongues.TONGUE,),
        choices_for=tongues.spoken_in,
        prepare=tongues.needs_fluency,
    ),
    Task(
        "histrionics",
        "Histrionics",
        "",
        general(Skill.PERSUASION),
        _histrionics,
        aim=TargetKind.SWAY,
    ),
    Task(
        "resist",
        "Resist persuasion",
        "Each d6 in points against damage to Eq, until your next roll. It is "
        "easier against someone whom you secretly hate.",
        general(Skill.PERSUASION),
        defences.resist,
        aim=TargetKind.SWAY,
    ),
    Task(
        "love",
        "Love",
        "For when the GM asks for Love itself.",
        general(Skill.LOVE),
        _succeed,
        best=hard_then_soon,
        choices=(tongues.TONGUE,),
        choices_for=tongues.spoken_in,
        prepare=tongues.needs_fluency,
    ),
    Task(
        "hate",
        "Hate",
        "For when the GM asks for Hate itself.",
        general(Skill.HATE),
        _succeed,
        best=hard_then_soon,
        choices=(tongues.TONGUE,),
        choices_for=tongues.spoken_in,
        prepare=tongues.needs_fluency,
    ),
    Task(
        "notice",
        "Notice",
        "One telling detail for each point on the d6s.",
        OBSERVATION,
        _notice,
        says("You notice nothing."),
        stand_ins=HATE,
    ),
    Task(
        "spot",
        "Spot what is hidden",
        "A person, a thing or a hidden trail, against Stealth or "
        "Deed: the higher d6 wins, and the d10s settle a tie.",
        OBSERVATION,
        _spot,
        says("You see nothing."),
        best=hard_then_soon,
        stand_ins=HATE,
    ),
    Task(
        "track",
        "Track",
        "The d10 is minutes for a fresh trail, or hours for an old one. Someone "
        "in a memory slot is easier to follow.",
        OBSERVATION,
        _track,
        says("You find no trail."),
        best=soonest,
        stand_ins=HATE,
        choices=(_TRAIL,),
    ),
    foraging.FORAGE_TASK,
    Task(
        "reason",
        "Work it out",
        "For any feat of thought that no other Skill fits better.",
        general(Skill.REASON),
        _succeed,
        best=hard_then_soon,
    ),
    Task(
        "argue",
        "Argue",
        "Each set costs the listener its d6 in Skep.",
        general(Skill.REASON),
        _argue,
        says("They are unconvinced."),
        aim=TargetKind.SWAY,
    ),
    defences.REFUTE,
]
