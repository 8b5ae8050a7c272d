"""Which approaches suit a fighter's footing and gear, and which of them is the default."""

from collections.abc import Iterator

from rules.sixten import pools
from rules.sixten.fight import attacks, heights, movement, speech, targeting, weapons
from rules.sixten.fight.approaches import APPROACHES, Approach, Group, is_for, roll_spec_of
from rules.sixten.fight.state import Conflict, Fight, Fighter, Perch
from rules.sixten.fight.uses import Use

USUAL = {
    Conflict.BATTLE: ("battle",),
    Conflict.REASON: ("argue",),
    Conflict.PERSUASION: ("persuade",),
    Conflict.CHASE: ("bolt", "run", "sprint"),
}
NONE_LEFT = "no weapon left to throw; coarse things will do"
NONE_CARRIED = "no weapon to throw; add some on the sheet, or throw coarse things"


def is_able(fighter: Fighter, approach: Approach) -> bool:
    return not approach.ways or roll_spec_of(fighter.sheet, approach) is not None


def fits(fight: Fight, fighter: Fighter, approach: Approach) -> bool:
    """Whether it is worth listing at all."""
    travel = fighter.stance.travel
    perch = travel.perch
    match approach.key:
        case "sprint":
            return travel.on_foot and fight.chase is not None
        case "keep":
            return bool(travel.pace and travel.wind)
        case "run":
            return travel.on_foot
        case "bolt":
            return bool(travel.mount)
        case "swim":
            return _can_get_wet(fighter)
        case "rescue":
            return _can_get_wet(fighter) and bool(targeting.afloat_near(fight, fighter))
        case "stamina":
            return movement.stamina_is_due(fighter)
        case "bludgeon":
            return fighter.armed
        case "clamber":
            at_a_wall = perch.is_wall if perch else travel.on_foot
            return at_a_wall and not heights.can_climb(fighter)
        case "edge":
            at_a_ledge = not perch.is_wall if perch else travel.on_foot
            return at_a_ledge and not heights.can_balance(fighter)
    return True


def _can_get_wet(fighter: Fighter) -> bool:
    travel = fighter.stance.travel
    sinks = fighter.is_gmc and not movement.can_swim(fighter)
    return (travel.swimming or travel.on_foot) and not sinks


def why_not(fight: Fight, fighter: Fighter, approach: Approach) -> str:
    if reason := speech.why_not(fight, fighter, approach):
        return reason
    if approach.group is Group.MOVE and approach.key != "hold" and movement.is_senseless(fighter):
        return "asleep"
    if approach.key == "sprint" and not movement.can_sprint(fighter):
        return "out of breath"
    if approach.key == "edge" and fighter.stance.travel.perch not in (None, Perch.BEAM):
        return "only where it is stable and smooth"
    if approach.use is Use.THROW and not weapons.throwable(fighter):
        return NONE_LEFT if fighter.sheet.gear.missiles else NONE_CARRIED
    if approach.use is Use.SHOOT and fighter.stance.bowless:
        return "the bow was dropped"
    if approach.task and approach.task.once_a_scene and approach.task.key in fighter.sheet.used:
        return "once a scene"
    trial = roll_spec_of(fighter.sheet, approach)
    return pools.ban(fighter.sheet, trial) if trial else ""


def usual(fight: Fight, fighter: Fighter) -> Approach:
    last = fighter.stance.approach
    if last == "throw_at" and not weapons.missiles(fighter):
        last = ""  # the weapon in hand is thrown only by choice
    for key in _preferred(fight, fighter, last):
        approach = APPROACHES.get(key)
        if not (approach and is_for(approach, fighter.sheet) and fits(fight, fighter, approach)):
            continue
        if is_able(fighter, approach) and not why_not(fight, fighter, approach):
            return approach
    return APPROACHES["hold"]


def _preferred(fight: Fight, fighter: Fighter, last: str) -> Iterator[str]:
    """A GMC's sheet does not say who has a bow, so only a PC starts on another attack."""
    is_pc = not fighter.is_gmc
    yield from _urgent(fight, fighter, last)
    if not (is_pc and last in APPROACHES and attacks.is_in_vain(fight, fighter, APPROACHES[last])):
        yield last
    if is_pc and fight.conflict is Conflict.BATTLE:
        yield from attacks.strongest_first(fight, fighter)
    yield from USUAL[fight.conflict]
    if fight.tongue and fight.conflict is Conflict.PERSUASION:
        yield from ("language", "resist")


def _urgent(fight: Fight, fighter: Fighter, last: str) -> list[str]:
    """What the fighter's footing calls for."""
    travel = fighter.stance.travel
    swims = ["rescue", "swim"] if last == "rescue" else ["swim"]
    if movement.stamina_is_due(fighter):
        if travel.swimming and last == "rescue":
            return [*swims, "hold"]
        return ["stamina", *(swims if travel.swimming else ()), "hold"]
    if last and not fight.chase:
        return []
    if travel.perch:
        return ["climb", "clamber"] if travel.perch.is_wall else ["balance", "edge"]
    return swims if travel.swimming else []
