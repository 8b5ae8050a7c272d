"""Which of the GMCs' abilities a combat's events, or a wound, call for."""

from rules.abilities import (
    Cue,
    Moment,
    abilities_of,
    any_stops,
    cues_at,
    cues_at_round_start,
    cues_of_victim,
)
from rules.step.combat.events import Harmed, RoundBegan
from rules.step.combat.state import CombatSnapshot
from rules.step.sheet import INCAPACITATED, StepSheet


def in_events(fight: CombatSnapshot) -> list[Cue]:
    if not any(abilities_of(each.sheet) for each in fight.fighters):
        return []
    cues = []
    for event in fight.events:
        if isinstance(event, RoundBegan):
            cues += _at_round_start(fight)
        elif isinstance(event, Harmed):
            cues += _of_harm(fight, event)
    return cues


def _at_round_start(fight: CombatSnapshot) -> list[Cue]:
    able = (each for each in fight.fighters if not each.sheet.helpless)
    return [cue for each in able for cue in cues_at_round_start(each.id, each.sheet)]


def _of_harm(fight: CombatSnapshot, harmed: Harmed) -> list[Cue]:
    """A hazard stands as the victim's own doing."""
    victim = harmed.character
    injury = harmed.injury
    if injury.after <= injury.before:
        return []
    by = harmed.by if isinstance(harmed.by, int) and harmed.by != victim else None
    dealt = cues_at(Moment.ON_WOUNDING, by, fight[by].sheet, victim) if by else []
    falls = _falls(injury.before, injury.after)
    return dealt + cues_of_victim(victim, fight[victim].sheet, falls, by)


def _falls(before: int, after: int) -> bool:
    """To be Incapacitated, or killed outright, is this game's zero."""
    return before < INCAPACITATED <= after


def stop_play(fight: CombatSnapshot) -> bool:
    """Whether what has just happened calls for an ability that play waits for."""
    return any_stops(in_events(fight))


def of_change(who: int, before: StepSheet, after: StepSheet) -> list[Cue]:
    """For a change to a sheet that no combat made."""
    if after.wounds <= before.wounds:
        return []
    return cues_of_victim(who, after, _falls(before.wounds, after.wounds), by=None)
