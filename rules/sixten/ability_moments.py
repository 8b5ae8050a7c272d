"""Which of the GMCs' abilities a round, a beat or a wound calls for."""

from collections.abc import Iterable

from rules.abilities import (
    Cue,
    Moment,
    abilities_of,
    any_stops,
    cues_at,
    cues_at_round_start,
    cues_of_victim,
)
from rules.sixten.fight.outcomes import ActOutcome, Beat
from rules.sixten.fight.state import Fight
from rules.sixten.sheet import Sheet
from rules.sixten.thresholds import Threshold


def at_round_start(fight: Fight) -> list[Cue]:
    return [cue for each in fight.standing for cue in cues_at_round_start(each.id, each.sheet)]


def in_beats(fight: Fight, beats: Iterable[Beat]) -> list[Cue]:
    if not any(abilities_of(each.sheet) for each in fight.cast):
        return []
    return [cue for beat in beats for each in beat.outcomes for cue in _in_outcome(fight, each)]


def _in_outcome(fight: Fight, outcome: ActOutcome) -> list[Cue]:
    """Only a loss of HP is a wound. One from the fighter's own set is dealt by nobody."""
    owner = outcome.act.owner
    cues = []
    for shift in outcome.shifts:
        if shift.threshold is not Threshold.HP or shift.after >= shift.before:
            continue
        victim = shift.fighter
        by = None if victim == owner else owner
        if by:
            cues += cues_at(Moment.ON_WOUNDING, by, fight[by].sheet, victim)
        cues += cues_of_victim(victim, fight[victim].sheet, falls=shift.after == 0, by=by)
    return cues


def stop_the_count(fight: Fight) -> bool:
    """Whether the last beat called for an ability that play waits for."""
    return any_stops(in_beats(fight, fight.beats[-1:]))


def of_change(who: int, before: Sheet, after: Sheet, by: int | None = None) -> list[Cue]:
    """For a change to a sheet that no beat made."""
    if after.hp.now >= before.hp.now:
        return []
    return cues_of_victim(who, after, falls=after.hp.now == 0, by=by)
