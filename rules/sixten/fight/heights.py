"""Climbing and balancing, with the category and without."""

from rules.sixten.fight.approaches import APPROACHES, is_trained
from rules.sixten.fight.outcomes import Gait, Leg
from rules.sixten.fight.state import Fighter, Perch, Travel
from rules.sixten.fight.uses import Use

FOOT = 12  # inches
UNTRAINED = ("clamber", "edge")  # the approaches that make a foot, with no roll
INCHES_A_POINT = {
    Perch.EASY_CLIMB: 3 * FOOT,
    Perch.HARD_CLIMB: FOOT,
    Perch.BEAM: 3 * FOOT,
    Perch.BRANCH: FOOT,
    Perch.ROPE: 1,
}


def can_climb(fighter: Fighter) -> bool:
    """A GMC's Flaw in either Skill's Climb counts."""
    trained = (is_trained(fighter.sheet, way) for way in APPROACHES["climb"].ways)
    return all(trained) if fighter.is_gmc else any(trained)


def can_balance(fighter: Fighter) -> bool:
    return any(is_trained(fighter.sheet, way) for way in APPROACHES["balance"].ways)


def is_climbing(fighter: Fighter) -> bool:
    perch = fighter.stance.travel.perch
    return perch.is_wall if perch else fighter.stance.approach == "clamber"


def is_precarious(fighter: Fighter) -> bool:
    """Whether a shove that is not dodged is a fall."""
    return is_climbing(fighter) and not can_climb(fighter)


def is_aloft(fighter: Fighter) -> bool:
    return bool(fighter.stance.travel.perch) or fighter.stance.approach in UNTRAINED


def moves_by(fighter: Fighter, use: Use) -> bool:
    """Whether sets of this use take the fighter along the wall or the ledge."""
    perch = fighter.stance.travel.perch
    return perch is not None and use is (Use.CLIMB if perch.is_wall else Use.BALANCE)


def inches_for(fighter: Fighter, d6: int) -> int:
    perch = fighter.stance.travel.perch
    assert perch
    return d6 * INCHES_A_POINT[perch]


def fallen(fighter: Fighter) -> Fighter:
    """Back on the ground, where what was climbed this round counts for nothing."""
    if fighter.stance.approach in UNTRAINED:
        fighter = fighter.with_stance(approach="hold")
    return fighter.with_travel(perch=None, inches=0).with_effort(inches=0)


def leg(fighter: Fighter) -> tuple[Leg, Travel]:
    """An untrained climber is under deadly pressure in any round in which someone attacks them."""
    stance = fighter.stance
    travel = Travel(perch=stance.travel.perch, inches=stance.travel.inches)
    if stance.approach == "clamber" and stance.effort.beset:
        return Leg(Gait.PINNED), travel
    inches = FOOT if stance.approach in UNTRAINED else stance.effort.inches
    if not inches:
        return Leg(Gait.STUCK), travel
    feet, rest = divmod(travel.inches + inches, FOOT)
    gait = Gait.CLIMB if is_climbing(fighter) else Gait.EDGE
    return Leg(gait, feet, inches=inches), travel.but(inches=rest)
