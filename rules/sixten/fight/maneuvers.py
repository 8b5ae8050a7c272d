"""What a Battle set does to a foe, or to a weapon, in place of damage."""

from rules.sixten.fight import heights, movement, weapons
from rules.sixten.fight.beat_state import BeatState
from rules.sixten.fight.outcomes import ActOutcome, ActResult
from rules.sixten.fight.state import Fighter, Grip
from rules.sixten.fight.uses import Act, Use
from rules.sixten.skills import Stat


def resisting(maneuver: Use) -> Stat:
    """The foe's Stat or Trait that the maneuver's d6 must be above."""
    return Stat.INTUITION if maneuver is Use.DISORIENT else Stat.ACTION


def _failure(beat: BeatState, act: Act) -> ActResult | None:
    """Why a maneuver that has to overcome the foe fails, or None if it works."""
    if beat.start[act.target].helpless:
        return ActResult.NO_EFFECT
    if act.set.d6 <= beat.now(act.target).sheet.stats[resisting(act.use)]:
        return ActResult.TOO_WEAK
    return None


def move_foe(beat: BeatState, act: Act) -> ActResult:
    """Unless told otherwise a foe gives ground, but not one who would fall."""
    foe = beat.now(act.target)
    can_resist = not beat.start[act.target].helpless
    precarious = heights.is_precarious(foe)
    braces = foe.stance.effort.braces
    if can_resist and braces:
        beat.put(foe.with_effort(braces=braces - 1))
        return ActResult.CLUNG_ON
    resists = precarious if act.resisted is None else act.resisted
    if can_resist and resists and foe.stance.dodge:
        beat.put(foe.with_stance(dodge=0))
        return ActResult.STOOD_GROUND
    if precarious:
        beat.put(heights.fallen(foe))
        return ActResult.KNOCKED_OFF
    beat.put(movement.shoved(beat.start, beat.now(act.owner), foe))
    return ActResult.DONE


def disarm(beat: BeatState, act: Act) -> ActResult:
    foe = beat.now(act.target)
    if not foe.armed:
        return ActResult.NO_EFFECT
    if failure := _failure(beat, act):
        return failure
    beat.put(weapons.with_grip(foe, Grip.DROPPED))
    return ActResult.DONE


def disorient(beat: BeatState, act: Act) -> ActResult:
    if failure := _failure(beat, act):
        return failure
    foe = beat.now(act.target)
    beat.put(foe.with_stance(cancels=foe.stance.cancels + 1))
    return ActResult.DONE


def grapple(beat: BeatState, act: Act) -> ActResult:
    """It takes the foe's dodge points, or else a coming set, or else a d10 of the next roll."""
    if failure := _failure(beat, act):
        return failure
    foe = beat.now(act.target)
    if foe.stance.dodge:
        beat.put(foe.with_stance(dodge=0))
        return ActResult.TOOK_DODGE
    if _later_successes(beat, foe, act) > foe.stance.cancels:
        beat.put(foe.with_stance(cancels=foe.stance.cancels + 1))
        return ActResult.TOOK_SET
    if foe.is_gmc and beat.start.options.strict_pulls:
        return ActResult.NO_EFFECT
    beat.put(foe.with_stance(grapples=foe.stance.grapples + 1))
    return ActResult.TOOK_DIE


def _later_successes(beat: BeatState, fighter: Fighter, act: Act) -> int:
    return sum(
        later.owner == fighter.id and later.set != act.set and later.is_success
        for later in beat.start.pending
    )


def draw(beat: BeatState, act: Act) -> ActResult:
    armed = weapons.drawn(beat.now(act.owner))
    if armed is None:
        return ActResult.NO_EFFECT
    beat.put(armed)
    return ActResult.DONE


def pick_up(beat: BeatState, act: Act) -> ActOutcome:
    owner = beat.now(act.target)
    weapon = weapons.unattended(owner)
    if weapon is None:
        return ActOutcome(act, ActResult.NO_EFFECT)
    beat.put(weapons.without(owner, weapon))
    beat.put(weapons.wielding(beat.now(act.owner), weapon))
    return ActOutcome(act, ActResult.DONE, weapon=weapon)
