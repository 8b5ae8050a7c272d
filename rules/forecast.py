"""What many plays of one fight come to, in any game."""

from collections.abc import Mapping
from math import sqrt
from typing import Self

from rules.abilities import BaseAbility, Cue, Moment, abilities_of
from rules.state import State

RUNS = 2000
MAX_ROUNDS = 30
Z = 1.96  # for 95% confidence
CHAIN = 3  # how many abilities can set each other off in a row


class Tally(State, frozen=True):
    runs: int = 0
    wins: int = 0
    stalls: int = 0  # still undecided after MAX_ROUNDS
    falls: dict[int, int] = {}
    rounds: dict[int, int] = {}
    casualties: int = 0  # the fights in which any PC fell
    deaths: dict[int, int] = {}  # in a game whose blows can kill

    def counting(
        self, rounds: int, is_won: bool, is_settled: bool, fallen: Mapping[int, bool]
    ) -> Self:
        """One more fight. `fallen` has every PC."""
        return self.but(
            runs=self.runs + 1,
            wins=self.wins + 1 if is_won else self.wins,
            stalls=self.stalls if is_settled else self.stalls + 1,
            falls=counts_after(self.falls, fallen),
            rounds={**self.rounds, rounds: self.rounds.get(rounds, 0) + 1},
            casualties=self.casualties + 1 if any(fallen.values()) else self.casualties,
        )

    def mean_rounds(self) -> tuple[float, float]:
        """With its margin of error."""
        mean = sum(number * runs for number, runs in self.rounds.items()) / self.runs
        spread = sum((number - mean) ** 2 * runs for number, runs in self.rounds.items())
        return mean, Z * sqrt(spread / max(1, self.runs - 1) / self.runs)


def counts_after(counts: Mapping[int, int], happened: Mapping[int, bool]) -> dict[int, int]:
    return {who: counts.get(who, 0) + int(did) for who, did in happened.items()}


def interval(hits: int, runs: int) -> tuple[float, float]:
    """Wilson's, which stays honest near 0 and 1."""
    middle = (hits + Z**2 / 2) / (runs + Z**2)
    half = Z * sqrt(hits * (runs - hits) / runs + Z**2 / 4) / (runs + Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def why_unplayed(ability: BaseAbility) -> str:
    """Why a forecast cannot play it, or ""."""
    if not ability.effects:
        return "it has words but no effects"
    return "you choose when to use it" if ability.moment is Moment.AT_WILL else ""


def played_abilities(sheet: object) -> list[BaseAbility]:
    return [each for each in abilities_of(sheet) if not why_unplayed(each)]


class AbilityUses:
    """Stands in for the GM through one fight, and says which reminders to apply."""

    def __init__(self) -> None:
        self._spent: set[tuple[int, str]] = set()

    def takes(self, cue: Cue, is_down: bool) -> bool:
        """An ability at zero works once, or a beast that gets up again could never be beaten.

        No other changes a GMC who `is_down`.
        """
        ability = cue.ability
        if why_unplayed(ability) or (cue.gmc, ability.name) in self._spent:
            return False
        if ability.moment is Moment.AT_ZERO:
            self._spent.add((cue.gmc, ability.name))
            return True
        return not (is_down and ability.own_effects)
