"""Which of a PC's attacks is the strongest, and whether an attack can reach."""

from fractions import Fraction
from typing import NamedTuple

from rules.sixten import odds, pools
from rules.sixten.dice import Set
from rules.sixten.fight import blows, movement, weapons
from rules.sixten.fight.approaches import APPROACHES, Approach, roll_spec_of
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act, Use
from rules.sixten.sheet import Pc, force
from rules.sixten.thresholds import Threshold

ATTACKS = [key for key, each in APPROACHES.items() if each.use.threshold is Threshold.HP]
FARTHEST = Set(1, 10)


class _Yield(NamedTuple):
    """What a roll can be expected to give."""

    sets: Fraction = Fraction()
    damage: Fraction = Fraction()


def strongest_first(fight: Fight, fighter: Fighter) -> list[str]:
    """The attacks that a PC can roll. Nobody throws the weapon in hand unasked.

    Battle's sets can also dodge and maneuver, so only an attack with more sets goes before it.
    """
    yields = {
        key: _expected(fight, fighter, APPROACHES[key])
        for key in ATTACKS
        if APPROACHES[key].use is not Use.THROW or weapons.missiles(fighter)
    }

    def rank(key: str) -> tuple[bool, Fraction]:
        is_outdone = key != "battle" and yields[key].sets <= yields["battle"].sets
        return is_outdone, -yields[key].damage

    return sorted((key for key in yields if yields[key].sets), key=rank)


def _expected(fight: Fight, fighter: Fighter, attack: Approach) -> _Yield:
    """Each set counts as an average d6, and a weapon as drawn, since that is done only once."""
    sheet = fighter.sheet
    if not isinstance(sheet, Pc) or not (trial := roll_spec_of(sheet, attack)):
        return _Yield()
    armed = fighter.armed or fighter.could_draw
    pool = pools.pool(sheet, trial, (), armed, fight.options).total
    if not pool.rollable:
        return _Yield()
    uncapped = blows.is_uncapped(attack.use, armed)
    average = Fraction(sum(force(face, uncapped) for face in range(1, 7)), 6)
    sets = sum(odds.at_least(pool), Fraction())
    return _Yield(sets, sets * average)


def reaches(fight: Fight, fighter: Fighter, use: Use, foe: Fighter) -> bool:
    """With the luckiest set. Only in a chase is anyone out of reach."""
    return movement.in_reach(fight, Act(FARTHEST, use, foe.id, id=0, owner=fighter.id))


def is_in_vain(fight: Fight, fighter: Fighter, approach: Approach) -> bool:
    """Whether it is an attack that can reach no foe."""
    if fight.chase is None or approach.key not in ATTACKS:
        return False
    foes = (foe for foe in fight.foes(fighter) if foe.stands)
    return not any(reaches(fight, fighter, approach.use, foe) for foe in foes)
