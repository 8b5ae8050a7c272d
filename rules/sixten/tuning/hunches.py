"""Rough figures for a lineup, which take no fight to work out.

They only say what is worth playing next. Nothing that the GM is shown comes from them.
"""

from math import log
from typing import NamedTuple

from rules.sides import Side
from rules.sixten.fight import blows, declaring
from rules.sixten.fight.state import Conflict, Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.profiles import LENGTH
from rules.sixten.skills import Skill
from rules.sixten.tuning import lineups
from rules.sixten.tuning.lineups import Lineup, Scope

ROUNDS = 8
USUAL_LOSS = 4  # what a fighter loses in a round
ARMOR_WORTH = 0.35  # how much longer each point makes a fighter last
SET_WORTH = 2  # the damage of each pair of dice in a PC's pool


class Hunch(NamedTuple):
    """Each is a logarithm, so a difference between two lineups is a ratio."""

    threat: float  # how the foes' strength compares with the party's
    bulk: float  # how much beating the foes take
    opening: float  # what the first round does to the PC who gets the worst of it


class _Worth(NamedTuple):
    punch: float  # damage, for as long as the fighter is likely to stand
    bulk: float
    opening: float


class Hunches:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._casts: dict[tuple[int, ...], Fight] = {}
        self._worth: dict[tuple[int, str, int, int], _Worth] = {}

    def of(self, lineup: Lineup) -> Hunch:
        """A side's strength is its damage times what it can take."""
        fight = self._declared(lineup.numbers)
        party: list[_Worth] = []
        foes: list[_Worth] = []
        for fighter in fight.standing:
            own = party if fighter.side is Side.PARTY else foes
            own.append(self._worth_of(fight, fighter, lineup))
        openings = [each.opening for each in foes]
        return Hunch(
            threat=_strength(foes) - _strength(party),
            bulk=log(1 + sum(each.bulk for each in foes)),
            opening=log(1 + max(openings, default=0) + sum(openings) / len(party)),
        )

    def _declared(self, numbers: tuple[int, ...]) -> Fight:
        if numbers not in self._casts:
            cast = tuple(lineups.cast_with(self.scope, numbers))
            self._casts[numbers] = declaring.with_defaults(self.scope.setup.fight.but(cast=cast))
        return self._casts[numbers]

    def _worth_of(self, fight: Fight, fighter: Fighter, lineup: Lineup) -> _Worth:
        chosen = lineup.profiles.get(fighter.id, "")
        key = fighter.id, chosen, lineup.health, lineup.trait
        if key not in self._worth:
            profile = next((it for it in self.scope.profiles if it.value == chosen), None)
            sheet = lineups.sheet_in(lineup, fighter, fight.conflict)
            fighter = fighter.but(sheet=sheet, profile=profile or fighter.profile)
            is_unplaced = fight.options.random_place and (
                lineups.is_newcomer(fighter.id) or fighter.id in self.scope.setup.unplaced
            )
            self._worth[key] = _worth(fight, fighter, is_unplaced)
        return self._worth[key]


def _strength(side: list[_Worth]) -> float:
    return log(1 + sum(each.punch for each in side)) + log(1 + sum(each.bulk for each in side))


def _worth(fight: Fight, fighter: Fighter, is_unplaced: bool) -> _Worth:
    bulk: float = fighter.sheet.thresholds[fight.conflict.threshold].now
    if fight.conflict is Conflict.BATTLE:
        bulk *= 1 + ARMOR_WORTH * fighter.sheet.gear.armor
    damage = _damage_by_round(fight, fighter, is_unplaced)
    lasts = bulk / (bulk + USUAL_LOSS)
    return _Worth(sum(each * lasts**number for number, each in enumerate(damage)), bulk, damage[0])


def _damage_by_round(fight: Fight, fighter: Fighter, is_unplaced: bool) -> list[float]:
    if not fighter.profile:
        pool = declaring.pool(fight, fighter).total
        return [SET_WORTH * min(pool.d6, pool.d10)] * ROUNDS
    foes = fight.foes(fighter)
    victims = [foe for foe in foes if fighter.feels(Skill.HATE, foe)] or foes

    def damage(place: int, pulls: int) -> float:
        assert fighter.profile
        sets = [each for each in fighter.profile.pull(place, pulls) if each]
        if fight.conflict.is_argument or not victims:
            return sum(each.d6 for each in sets)
        hits = (blows.blow(fighter, it, Intent(one, Use.ATTACK)) for it in victims for one in sets)
        return sum(each.damage for each in hits) / len(victims)

    pulls = declaring.pulls(fight, fighter).total
    if is_unplaced:
        return [damage(0, LENGTH) * pulls / LENGTH] * ROUNDS
    return [damage(fighter.visit.place + number * pulls, pulls) for number in range(ROUNDS)]
