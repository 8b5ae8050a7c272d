"""Rough figures for a lineup, which take no fight to work out.

They only say what is worth playing next. Nothing that the GM is shown comes from them.
"""

from collections import defaultdict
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
LEAST_SHARE = 0.1  # keeps a harmless opening from having no logarithm
SET_WORTH = 2  # the damage of each pair of dice in a PC's pool


class Hunch(NamedTuple):
    """Each is a logarithm, so a difference between two lineups is a ratio."""

    threat: float  # how the foes' strength compares with the party's
    bulk: float  # how much beating the foes take
    opening: float  # what the first round does to the PC who gets the worst of it


class _Worth(NamedTuple):
    punch: float  # damage, for as long as the fighter is likely to stand
    bulk: float
    opening: float  # the share of what its target has that its first round takes


class Hunches:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._casts: dict[tuple[int, ...], Fight] = {}
        self._worth: dict[tuple[object, ...], _Worth] = {}

    def of(self, lineup: Lineup) -> Hunch:
        """A side's strength is its damage times what it can take."""
        fight = self._declared(lineup.numbers)
        party: list[_Worth] = []
        foes: list[_Worth] = []
        shares: defaultdict[int | None, float] = defaultdict(float)
        for fighter in fight.standing:
            worth = self._worth_of(fight, fighter, lineup)
            if fighter.side is Side.PARTY:
                party.append(worth)
            else:
                foes.append(worth)
                shares[fighter.stance.target] += worth.opening
        return Hunch(
            threat=_strength(foes) - _strength(party),
            bulk=log(1 + sum(each.bulk for each in foes)),
            opening=log(LEAST_SHARE + max(shares.values(), default=0)),
        )

    def _declared(self, numbers: tuple[int, ...]) -> Fight:
        if numbers not in self._casts:
            cast = tuple(lineups.cast_with(self.scope, numbers))
            self._casts[numbers] = declaring.with_defaults(self.scope.setup.fight.but(cast=cast))
        return self._casts[numbers]

    def _worth_of(self, fight: Fight, fighter: Fighter, lineup: Lineup) -> _Worth:
        chosen = lineup.profiles.get(fighter.id, "")
        key = fighter.id, fighter.stance.target, chosen, lineup.health, lineup.trait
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
    threshold = fight.conflict.threshold
    bulk: float = fighter.sheet.thresholds[threshold].now
    if fight.conflict is Conflict.BATTLE:
        bulk *= 1 + ARMOR_WORTH * fighter.sheet.gear.armor
    foes = fight.foes(fighter)
    victims = [foe for foe in foes if fighter.feels(Skill.HATE, foe)] or foes
    damage = _damage_by_round(fight, fighter, victims, is_unplaced)
    lasts = bulk / (bulk + USUAL_LOSS)
    punch = sum(each * lasts**number for number, each in enumerate(damage))
    target = fight.get(fighter.stance.target)
    if target is None or target.is_gmc:
        return _Worth(punch, bulk, opening=0)
    first = _damage_by_round(fight, fighter, [target], is_unplaced)[0]
    return _Worth(punch, bulk, first / max(1, target.sheet.thresholds[threshold].now))


def _damage_by_round(
    fight: Fight, fighter: Fighter, victims: list[Fighter], is_unplaced: bool
) -> list[float]:
    if not fighter.profile:
        pool = declaring.pool(fight, fighter).total
        return [SET_WORTH * min(pool.d6, pool.d10)] * ROUNDS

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
