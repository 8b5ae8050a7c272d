"""Which lineup to play next, given how the earlier ones have gone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from rules.sixten.forecast import Tally
from rules.sixten.tuning import aims, goals, legal_deals, lineups
from rules.sixten.tuning.aims import Aim, Difficulty
from rules.sixten.tuning.goals import LEEWAY
from rules.sixten.tuning.hunches import Hunch, Hunches
from rules.sixten.tuning.legal_deals import Dealer
from rules.sixten.tuning.lineups import Lineup, Scope
from rules.state import State

CHANGES = 400  # tried on the way to one lineup
FIRST_SLACK = 30.0  # how much worse a change may be, at the start of that way and at its end
LAST_SLACK = 0.3
APART = 4  # how many GMCs two offers should differ in
HEALTHS = (25, 35, 50, 65, 80, 100, 125, 150, 175, 200, 250, 300, 400)
MOST_TRAIT = 2

EXTRA_COST = 0.1  # for each who comes or goes
SAME_NUMBERS_COST = 0.5  # for each offer that has them already
LIBERTY_COST = 2.0


class Trial(State, frozen=True):
    lineup: Lineup
    tally: Tally = Tally()


class Steering:
    """`limits` are the GM's own, where the `scope` has been widened."""

    def __init__(self, scope: Scope, limits: Scope, aim: Aim) -> None:
        self.scope = scope
        self.limits = limits
        self.aim = aim
        self.hunches = Hunches(scope)
        self._dealers: dict[tuple[int, ...], Dealer] = {}
        kinds = range(len(scope.extras))
        self._kinds = {pk: kind for kind in kinds for pk in lineups.ids_of_kind(scope, kind)}

    def next_lineup(
        self, trials: Sequence[Trial], unlike: Sequence[Lineup], dice: Random
    ) -> Lineup | None:
        """A legal one that has not been played, or None if none turns up."""
        played = [(self.hunches.of(each.lineup), each.tally) for each in trials]
        goal = goals.goal(self.aim, played, dice) if played else None
        tried = {_key(each.lineup) for each in trials}
        costs: dict[object, tuple[float, Lineup]] = {}
        for cost, lineup in self._walk(self._start(trials, dice), goal, dice):
            key = _key(lineup)
            if key not in tried:
                repeats = sum(each.numbers == lineup.numbers for each in unlike)
                costs[key] = cost + SAME_NUMBERS_COST * repeats, lineup
        best_first = (lineup for _, lineup in sorted(costs.values(), key=lambda pair: pair[0]))
        new = (it for it in best_first if not any(self.are_alike(it, each) for each in unlike))
        return next((each for each in new if legal_deals.is_legal(self.scope, each)), None)

    def _walk(
        self, here: Lineup, goal: Hunch | None, dice: Random
    ) -> Iterator[tuple[float, Lineup]]:
        """Simulated annealing: it takes changes for the worse at first, so as not to get stuck."""
        cost_here = inf
        for step in range(CHANGES):
            if lineup := self._changed(here, dice):
                cost = self._cost(lineup, goal)
                slack = FIRST_SLACK * (LAST_SLACK / FIRST_SLACK) ** (step / CHANGES)
                if cost <= cost_here + slack * dice.expovariate(1):
                    here, cost_here = lineup, cost
                yield cost, lineup

    def are_alike(self, one: Lineup, other: Lineup) -> bool:
        """Too alike to offer both."""
        if _figures(one) != _figures(other):
            return False
        differing = (self._parts(one) - self._parts(other)).total()
        return differing < max(1, min(APART, round(0.6 * len(one.profiles))))

    def _parts(self, lineup: Lineup) -> Counter[object]:
        """To a GM it is the same deal, whichever of two like extras has which profile."""
        return Counter(
            (self._kinds.get(gmc), 0 if gmc in self._kinds else gmc, profile)
            for gmc, profile in lineup.profiles.items()
        )

    def _start(self, trials: Sequence[Trial], dice: Random) -> Lineup:
        if trials and dice.random() < 0.5:
            return min(trials, key=lambda each: aims.miss(self.aim, each.tally)).lineup
        return Lineup(lineups.usual_numbers(self.scope), self._pins())

    def _pins(self) -> dict[int, str]:
        """Those that a widened scope has let go of."""
        fight = self.scope.setup.fight
        let_go = set(self.limits.pinned) - set(self.scope.pinned)
        return {gmc: str(fight[gmc].profile) for gmc in sorted(let_go)}

    def _changed(self, lineup: Lineup, dice: Random) -> Lineup | None:
        """In one or two small ways."""
        wishes = list(lineup.profiles.items())
        dice.shuffle(wishes)
        wished = dict(wishes)
        for _ in range(dice.randint(1, 2)):
            chance = dice.random()
            if chance < 0.25 and self.scope.extras:
                lineup = self._renumbered(lineup, dice)
            elif chance < 0.5 and self.scope.edits_sheets:
                lineup = _edited(lineup, dice)
            elif wishes:
                gmc, _ = dice.choice(wishes)
                wished.pop(gmc, None)
                wished = {gmc: dice.choice(self.scope.profiles).value, **wished}
        if lineup.numbers not in self._dealers:
            self._dealers[lineup.numbers] = Dealer(self.scope, lineup.numbers)
        dealt = self._dealers[lineup.numbers].deal(wished, dice)
        return None if dealt is None else lineup.but(profiles=dealt)

    def _renumbered(self, lineup: Lineup, dice: Random) -> Lineup:
        kind = dice.randrange(len(self.scope.extras))
        extras = self.scope.extras[kind]
        numbers = list(lineup.numbers)
        numbers[kind] = max(extras.fewest, min(extras.most, numbers[kind] + dice.choice((-1, 1))))
        fits = lineups.is_possible(self.scope, tuple(numbers))
        return lineup.but(numbers=tuple(numbers)) if fits else lineup

    def _cost(self, lineup: Lineup, goal: Hunch | None) -> float:
        pairs = zip(self.scope.extras, lineup.numbers, strict=True)
        cost = EXTRA_COST * sum(abs(number - len(extras.members)) for extras, number in pairs)
        if self.scope.edits_sheets:
            cost += LIBERTY_COST * sum(map(bool, lineups.liberties(self.limits, lineup)))
        if goal is None:
            return cost
        hunch = self.hunches.of(lineup)
        too_strong = (hunch.threat - goal.threat) / LEEWAY.threat
        if too_strong < 0 and self.aim.difficulty is Difficulty.EASY:
            too_strong /= 10  # easier still will do
        cost += too_strong**2
        if self.aim.rounds:
            cost += _gently(abs(hunch.bulk - goal.bulk) / LEEWAY.bulk)
        if self.aim.frightening:
            cost += _gently(max(0, goal.opening - hunch.opening) / LEEWAY.opening)
        return cost


def _figures(lineup: Lineup) -> tuple[object, ...]:
    return lineup.numbers, lineup.health, lineup.trait


def _key(lineup: Lineup) -> object:
    return _figures(lineup), frozenset(lineup.profiles.items())


def _gently(off: float) -> float:
    """Far off, it grows more slowly than a square, so the difficulty is the last thing given up."""
    return off**2 if off < 1 else 4 * off - 3


def _edited(lineup: Lineup, dice: Random) -> Lineup:
    step = dice.choice((-1, 1))
    if dice.random() < 0.3:
        return lineup.but(trait=max(-MOST_TRAIT, min(MOST_TRAIT, lineup.trait + step)))
    place = HEALTHS.index(lineup.health) + step * dice.randint(1, 2)
    return lineup.but(health=HEALTHS[max(0, min(len(HEALTHS) - 1, place))])
