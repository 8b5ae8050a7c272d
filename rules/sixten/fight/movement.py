"""Sprinting, running, riding and swimming, and the gap in a chase. Distances are in feet."""

from typing import assert_never, cast

from rules.errors import RuleError
from rules.sixten.capacities import MOVE, SPRINT, SPRINT_ROUNDS
from rules.sixten.conditions import ConditionKind
from rules.sixten.fight import heights, weapons
from rules.sixten.fight.approaches import is_trained
from rules.sixten.fight.outcomes import Gait, Leg
from rules.sixten.fight.state import Chase, Fight, Fighter, Grip, Travel
from rules.sixten.fight.uses import MOVING, THROWN, Act, TravelUse, Use
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.tasks.grace import bolting, easy

YARD = 3
BOWSHOT = 30 * YARD
OBSCURED_BOWSHOT = 20 * YARD
GRACE_ROUNDS = 2  # before someone who cannot swim starts to drown
DROWNING = 5
CHOKING = 1


def check_chase(chase: Chase) -> Chase:
    if chase.escape <= chase.lead:
        raise RuleError("The quarry must need a wider gap than it starts with.", "escape")
    return chase


def is_quarry(fight: Fight, fighter: Fighter) -> bool:
    return fight.chase is not None and fighter.side is fight.chase.quarry


def position(fight: Fight, fighter: Fighter) -> int:
    """Someone who has not moved yet is with the hindmost at the same end of the chase."""
    if fighter.stance.travel.at is not None:
        return fighter.stance.travel.at
    if fight.chase is None:
        return 0
    flees = is_quarry(fight, fighter)
    placed = (each.stance.travel.at for each in fight.standing if is_quarry(fight, each) == flees)
    start = fight.chase.lead if flees else 0
    return min((at for at in placed if at is not None), default=start)


def closest(fight: Fight) -> tuple[Fighter, Fighter] | None:
    """The foremost pursuer and the hindmost of the quarry. The hidden do not count."""
    if fight.chase is None:
        return None
    seen = [each for each in fight.standing if not each.hidden]
    seen.sort(key=lambda each: position(fight, each))
    quarry = [each for each in seen if is_quarry(fight, each)]
    pursuers = [each for each in seen if not is_quarry(fight, each)]
    return (pursuers[-1], quarry[0]) if quarry and pursuers else None


def gap(fight: Fight) -> int | None:
    pair = closest(fight)
    if pair is None:
        return None
    pursuer, quarry = pair
    return max(0, position(fight, quarry) - position(fight, pursuer))


def is_caught(fight: Fight) -> bool:
    return gap(fight) == 0


def has_escaped(fight: Fight) -> bool:
    return fight.chase is not None and (gap(fight) or 0) >= fight.chase.escape


def placed(fight: Fight) -> Fight:
    """Everyone with a fixed position, so that one can move without the others."""
    if fight.chase is None:
        return fight
    return fight.but(cast=tuple(each.with_travel(at=position(fight, each)) for each in fight.cast))


def with_gap(fight: Fight, feet: int) -> Fight:
    pair = closest(fight)
    if pair is None:
        raise RuleError("There is no gap: a chase needs a quarry and a pursuer on their feet.")
    pursuer, quarry = pair
    more = feet - (position(fight, quarry) - position(fight, pursuer))
    fight = placed(fight)
    return fight.with_fighters(
        {
            each.id: each.with_travel(at=position(fight, each) + more)
            for each in fight.cast
            if is_quarry(fight, each)
        }
    )


def without_overtaking(fight: Fight) -> Fight:
    """A pursuer who reaches the hindmost of the quarry stops there."""
    pair = closest(fight)
    if pair is None:
        return fight
    _, quarry = pair
    furthest = position(fight, quarry)
    return fight.with_fighters(
        {
            each.id: each.with_travel(at=min(position(fight, each), furthest))
            for each in fight.standing
            if not is_quarry(fight, each)
        }
    )


def shoved(fight: Fight, mover: Fighter, foe: Fighter) -> Fighter:
    """Move Foe in a chase: a yard the way that suits the mover, and never past the mover."""
    if fight.chase is None:
        return foe
    at = position(fight, foe)
    if is_quarry(fight, mover) == is_quarry(fight, foe):
        return foe.with_travel(at=at + YARD)
    floor = min(at, position(fight, mover)) if is_quarry(fight, foe) else at - YARD
    return foe.with_travel(at=max(at - YARD, floor))


def distance(fight: Fight, one: Fighter, other: Fighter) -> int:
    return abs(position(fight, one) - position(fight, other)) if fight.chase else 0


def in_reach(fight: Fight, act: Act) -> bool:
    """In a chase: a blow reaches one Move, a throw its d10 in yards, and words anywhere."""
    if fight.chase is None or act.use in (Use.ARGUE, Use.PERSUADE, Use.HISTRIONICS):
        return True
    owner = fight[act.owner]
    thrown = act.set.d10 * YARD if act.use in THROWN else 0
    bowshot = OBSCURED_BOWSHOT if fight.chase.obscured else BOWSHOT
    reach = bowshot if act.use is Use.SHOOT else max(thrown, stroll(owner))
    return distance(fight, owner, fight[act.target]) <= reach


def is_senseless(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    return sheet.has(ConditionKind.ASLEEP) or sheet.has(ConditionKind.DEATH_TRANCE)


def stroll(fighter: Fighter) -> int:
    """How far the fighter gets while doing something else."""
    mount = fighter.stance.travel.mount
    yards = easy(mount) if mount else MOVE[fighter.sheet.stats[Stat.ACTION] - 1]
    return yards * YARD


def sprint(fighter: Fighter) -> int:
    return SPRINT[fighter.sheet.stats[Stat.ACTION] - 1] * YARD


def can_sprint(fighter: Fighter) -> bool:
    travel = fighter.stance.travel
    fresh = travel.wind is not None or travel.sprinted < SPRINT_ROUNDS
    return fresh and not fighter.sheet.has(ConditionKind.SPENT)


def swim_count(fighter: Fighter) -> int:
    """Each point below 0 costs a d6."""
    return fighter.sheet.stats[Stat.ACTION] - fighter.stance.travel.burden


def can_swim(fighter: Fighter) -> bool:
    """A GMC can, unless Swim is a Flaw."""
    if is_senseless(fighter):
        return False
    trial = fighter.trial if fighter.stance.stand_in is Skill.LOVE else None
    for_love = trial is not None and trial.skill is Skill.ATHLETICS
    return for_love or is_trained(fighter.sheet, (Skill.ATHLETICS, CategoryKind.SWIM))


def in_the_water(fighter: Fighter) -> Travel:
    """The counts that someone starts with on going in."""
    burden = fighter.sheet.gear.armor + 1 if fighter.armed else fighter.sheet.gear.armor
    wind = max(0, fighter.sheet.stats[Stat.ACTION] - burden)
    return Travel(fighter.stance.travel.at, swimming=True, burden=burden, wind=wind)


def _lightened(fighter: Fighter) -> Fighter:
    """Armor goes first, and sinks. The weapon goes last."""
    gear = fighter.sheet.gear
    burden = fighter.stance.travel.burden
    if gear.armor:
        fighter = fighter.but(sheet=fighter.sheet.but(gear=gear.but(armor=gear.armor - 1)))
    elif fighter.armed and burden <= 1:
        return weapons.with_grip(fighter, Grip.DROPPED)
    return fighter.with_travel(burden=max(0, burden - 1))


def stamina_is_due(fighter: Fighter) -> bool:
    travel = fighter.stance.travel
    return travel.wind == 0 and (not travel.swimming or can_swim(fighter))


def travels(fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter has any travel to work out at the round's end."""
    travel = fighter.stance.travel
    hurries = fighter.approach.use in MOVING or heights.is_aloft(fighter)
    return bool(fight.chase or travel.swimming or travel.wind is not None or hurries)


def strive(fighter: Fighter, act: Act) -> Fighter:
    """Put one set towards this round's travel."""
    effort = fighter.stance.effort
    use = cast(TravelUse, act.use)
    match use:
        case Use.HANDLE:
            return _lightened(fighter)
        case Use.RUN:
            limit = min(effort.limit or 10, act.set.d10)
            effort = effort.but(feet=effort.feet + act.set.d6, limit=limit)
        case Use.SWIM:
            effort = effort.but(swum=effort.swum + YARD)
        case Use.RIDE:
            effort = effort.but(rides=(*effort.rides, act.set.d6))
        case Use.STAMINA:
            effort = effort.but(wind=max(effort.wind, act.set.d10))
        case Use.BREATHE:
            effort = effort.but(wind=max(effort.wind, swim_count(fighter)))
        case _:
            assert_never(use)
    return fighter.with_stance(effort=effort)


def leg(fighter: Fighter) -> tuple[Leg, Travel]:
    """What the round comes to. The caller deals its damage, and the cost of a collapse."""
    travel = fighter.stance.travel
    if travel.swimming:
        made, after = _swim(fighter)
    elif travel.mount:
        made, after = _ride(fighter)
    elif is_senseless(fighter):
        made, after = Leg(Gait.STUCK), Travel(perch=travel.perch)
    elif heights.is_aloft(fighter) and not stamina_is_due(fighter):
        made, after = heights.leg(fighter)
    else:
        made, after = _run(fighter)
    return made, after.but(at=None if travel.at is None else travel.at + made.feet)


def _swim(fighter: Fighter) -> tuple[Leg, Travel]:
    travel = fighter.stance.travel
    effort = fighter.stance.effort
    if effort.held_by and not effort.holds:
        return Leg(Gait.HELD), travel
    if not can_swim(fighter):
        drowns = travel.adrift >= GRACE_ROUNDS
        made = Leg(Gait.DROWN, damage=DROWNING) if drowns else Leg(Gait.ADRIFT)
        return made, travel.but(adrift=travel.adrift + 1)
    wind_left = max(0, travel.wind - 1) if travel.wind else 0
    after = travel.but(wind=effort.wind or wind_left, adrift=0)
    feet = effort.feet + effort.swum
    if stamina_is_due(fighter) and not effort.wind:
        return Leg(Gait.CHOKE, feet, CHOKING), after
    return Leg(Gait.SWIM if feet else Gait.FLOUNDER, feet), after


def _ride(fighter: Fighter) -> tuple[Leg, Travel]:
    travel = fighter.stance.travel
    rides = fighter.stance.effort.rides
    if rides:
        best = sorted(rides, reverse=True)[: travel.mount]
        return Leg(Gait.BOLT, (bolting(travel.mount) + sum(best)) * YARD), travel
    if fighter.approach.use is Use.RIDE:
        return Leg(Gait.THROWN, damage=travel.mount), Travel()
    return Leg(Gait.RIDE, stroll(fighter)), travel


def _run(fighter: Fighter) -> tuple[Leg, Travel]:
    travel = fighter.stance.travel
    effort = fighter.stance.effort
    key = fighter.approach.key
    if stamina_is_due(fighter) and not effort.wind:
        return Leg(Gait.COLLAPSE), Travel()
    if effort.swum or effort.holds:
        run_up = sprint(fighter) + effort.feet if effort.feet else 0
        return Leg(Gait.DIVE, run_up + effort.swum, swum=effort.swum), in_the_water(fighter)
    hurries = effort.feet or effort.wind or key in ("sprint", "run", "keep")
    if not (hurries and (effort.feet or can_sprint(fighter))):
        return Leg(Gait.MOVE, stroll(fighter)), Travel()
    kept_pace = travel.pace if effort.wind or key == "keep" else 0
    pace = max(effort.feet, kept_pace)
    counts = [count for count in (travel.wind, effort.limit) if count]
    if effort.wind:
        after = Travel(wind=effort.wind, pace=pace)
    elif counts:
        after = Travel(wind=min(counts) - 1, pace=pace)
    else:
        after = Travel(sprinted=travel.sprinted + 1)
    return Leg(Gait.RUN if pace else Gait.SPRINT, sprint(fighter) + pace), after
