"""Which lineup to play next, given how the earlier ones have gone."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log
from random import Random
from statistics import fmean

from rules.sixten.forecast import Tally
from rules.sixten.tuning import aims, legal_deals, lineups
from rules.sixten.tuning.aims import Aim, Difficulty
from rules.sixten.tuning.hunches import Hunch, Hunches
from rules.sixten.tuning.legal_deals import Dealer
from rules.sixten.tuning.lineups import Lineup, Scope
from rules.state import State

CHANGES = 250  # tried on the way to one lineup
APART = 3  # how many GMCs two offers should differ in
HEALTHS = (25, 35, 50, 65, 80, 100, 125, 150, 175, 200, 250, 300, 400)
MOST_TRAIT = 2

# How fast the log-odds of each move with its hunch, as measured on a few casts.
WINS_SLOPE = -5.5
CASUALTIES_SLOPE = 3.5
FRIGHTS_SLOPE = 5.0
# Where to aim when there is a bound on one side only.
EASY_WINS = 0.97
EASY_CASUALTIES = 0.1
FRIGHTS = 0.85

LEEWAY = Hunch(threat=0.07, bulk=0.12, opening=0.1)  # being off by this much costs 1
EXTRA_COST = 0.1  # for each who comes or goes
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
        goal = self._goal(trials, dice) if trials else None
        tried = {self._key(each.lineup) for each in trials}
        costs: dict[frozenset[object], tuple[float, Lineup]] = {}
        here = self._start(trials, dice)
        least = None
        for _ in range(CHANGES):
            lineup = self._changed(here, dice)
            if lineup is None:
                continue
            cost = self._cost(lineup, goal)
            if least is None or cost <= least + dice.random():
                here, least = lineup, cost
            key = self._key(lineup)
            if key not in tried and not any(self.are_alike(lineup, each) for each in unlike):
                costs[key] = cost, lineup
        best_first = (lineup for _, lineup in sorted(costs.values(), key=lambda pair: pair[0]))
        return next((it for it in best_first if legal_deals.is_legal(self.scope, it)), None)

    def are_alike(self, one: Lineup, other: Lineup) -> bool:
        """Too alike to offer both. Past the limits, one takes all the other's liberties."""
        if self.scope.edits_sheets:
            first, second = self._liberties(one), self._liberties(other)
            return first <= second or second <= first
        if one.numbers != other.numbers:
            return False
        differing = (self._parts(one) - self._parts(other)).total()
        return differing < max(1, min(APART, len(one.profiles) // 2))

    def _liberties(self, lineup: Lineup) -> set[str]:
        taken = lineups.liberties(self.limits, lineup)
        return {kind for kind, which in taken._asdict().items() if which}

    def _parts(self, lineup: Lineup) -> Counter[object]:
        """It makes no odds which of two like extras has which profile."""
        return Counter(
            (self._kinds.get(gmc), 0 if gmc in self._kinds else gmc, profile)
            for gmc, profile in lineup.profiles.items()
        )

    def _key(self, lineup: Lineup) -> frozenset[object]:
        figures = lineup.numbers, lineup.health, lineup.trait
        return frozenset((figures, *self._parts(lineup).items()))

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

    def _goal(self, trials: Sequence[Trial], dice: Random) -> Hunch:
        """The hunch that a lineup on the mark would have, a little shaken so as not to stick."""
        aim = self.aim
        played = [(self.hunches.of(each.lineup), each.tally) for each in trials]

        def level(
            part: Callable[[Hunch], float], hits: Callable[[Tally], int], share: float, slope: float
        ) -> float:
            return _level(
                [(part(it), hits(tally), tally.runs) for it, tally in played], share, slope
            )

        is_easy = aim.difficulty is Difficulty.EASY
        wins = EASY_WINS if is_easy else fmean(aim.difficulty.wins)
        threat = level(lambda it: it.threat, lambda it: it.wins, wins, WINS_SLOPE)
        if is_easy:
            gentle = level(
                lambda it: it.threat, lambda it: it.casualties, EASY_CASUALTIES, CASUALTIES_SLOPE
            )
            threat = gentle if all(it.wins == it.runs for _, it in played) else min(threat, gentle)
        bulk = fmean(
            [it.bulk + log((aim.rounds or 1) / tally.mean_rounds()[0]) for it, tally in played],
            weights=[tally.runs / (1 + aims.miss(aim, tally)) ** 2 for _, tally in played],
        )
        opening = level(lambda it: it.opening, lambda it: it.frights, FRIGHTS, FRIGHTS_SLOPE)
        exact = threat, bulk, opening
        return Hunch(*(dice.gauss(each, off / 2) for each, off in zip(exact, LEEWAY, strict=True)))

    def _cost(self, lineup: Lineup, goal: Hunch | None) -> float:
        pairs = zip(self.scope.extras, lineup.numbers, strict=True)
        cost = EXTRA_COST * sum(abs(number - len(extras.members)) for extras, number in pairs)
        if self.scope.edits_sheets:
            cost += LIBERTY_COST * len(self._liberties(lineup))
        if goal is None:
            return cost
        hunch = self.hunches.of(lineup)
        too_strong = (hunch.threat - goal.threat) / LEEWAY.threat
        if too_strong < 0 and self.aim.difficulty is Difficulty.EASY:
            too_strong /= 10  # easier still will do
        cost += too_strong**2
        if self.aim.rounds:
            cost += ((hunch.bulk - goal.bulk) / LEEWAY.bulk) ** 2
        if self.aim.frightening:
            cost += (max(0, goal.opening - hunch.opening) / LEEWAY.opening) ** 2
        return cost


def _edited(lineup: Lineup, dice: Random) -> Lineup:
    step = dice.choice((-1, 1))
    if dice.random() < 0.3:
        return lineup.but(trait=max(-MOST_TRAIT, min(MOST_TRAIT, lineup.trait + step)))
    place = HEALTHS.index(lineup.health) + step * dice.randint(1, 2)
    return lineup.but(health=HEALTHS[max(0, min(len(HEALTHS) - 1, place))])


def _level(points: Sequence[tuple[float, int, int]], share: float, slope: float) -> float:
    """The hunch at which something would happen in this share of fights.

    Each point is a hunch, how often it happened there, and in how many fights. One where it always
    or never did says only which way to go.
    """

    def estimate(hunch: float, hits: int, runs: int) -> float:
        return hunch + (log(share / (1 - share)) - log((hits + 0.5) / (runs - hits + 0.5))) / slope

    telling = [point for point in points if 0 < point[1] < point[2]]
    if telling:
        weights = [hits * (runs - hits) / runs for _, hits, runs in telling]
        return fmean([estimate(*point) for point in telling], weights)
    floors = [estimate(*point) for point in points if bool(point[1]) == (slope < 0)]
    ceilings = [estimate(*point) for point in points if bool(point[1]) != (slope < 0)]
    bounds = [pick(found) for pick, found in ((max, floors), (min, ceilings)) if found]
    return fmean(bounds)
