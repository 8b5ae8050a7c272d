"""Which of a PC's attacks is the strongest, and whether an attack can reach."""

from fractions import Fraction

from rules.sixten import odds, pools
from rules.sixten.dice import Set
from rules.sixten.fight import blows, movement, weapons
from rules.sixten.fight.approaches import APPROACHES, Approach, roll_spec_of
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act, Use
from rules.sixten.sheet import Pc, force
from rules.sixten.thresholds import Threshold

# Of two that are equally strong, the earlier is taken. Battle's sets can also dodge and maneuver.
ATTACKS = [key for key, each in APPROACHES.items() if each.use.threshold is Threshold.HP]
FARTHEST = Set(1, 10)


def strongest_first(fight: Fight, fighter: Fighter) -> list[str]:
    """The attacks that the PC is trained in. Nobody throws the weapon in hand unasked."""
    strengths = {
        key: strength(fight, fighter, APPROACHES[key])
        for key in ATTACKS
        if APPROACHES[key].use is not Use.THROW or weapons.missiles(fighter)
    }
    return sorted(filter(strengths.get, strengths), key=lambda key: -strengths[key])


def strength(fight: Fight, fighter: Fighter, attack: Approach) -> Fraction:
    """The sets to be expected, times an average d6. A weapon counts as drawn: that is done once."""
    sheet = fighter.sheet
    trial = roll_spec_of(sheet, attack)
    if trial is None or not isinstance(sheet, Pc):
        return Fraction()
    armed = fighter.armed or fighter.could_draw
    pool = pools.pool(sheet, trial, (), armed, fight.options).total
    if not pool.rollable:
        return Fraction()
    uncapped = blows.is_uncapped(attack.use, armed)
    average = Fraction(sum(force(face, uncapped) for face in range(1, 7)), 6)
    return sum(odds.at_least(pool), Fraction()) * average


def reaches(fight: Fight, fighter: Fighter, use: Use, foe: Fighter) -> bool:
    """With the luckiest set. Only in a chase is anyone out of reach."""
    return movement.in_reach(fight, Act(FARTHEST, use, foe.id, id=0, owner=fighter.id))


def is_in_vain(fight: Fight, fighter: Fighter, approach: Approach) -> bool:
    """Whether it is an attack that can reach no foe."""
    if fight.chase is None or approach.key not in ATTACKS:
        return False
    foes = (foe for foe in fight.foes(fighter) if foe.stands)
    return not any(reaches(fight, fighter, approach.use, foe) for foe in foes)
