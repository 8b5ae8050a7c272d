"""A search from start to end, in steps so small that it can be put down after any of them.

It races lineups, and then plays the best afresh: the fights that picked a lineup flatter it. If
none meets the aim, it does both again past the GM's limits, to find what would.
"""

from typing import assert_never

from rules.sixten import forecast
from rules.sixten.tuning import aims, lineups, race
from rules.sixten.tuning.aims import Aim
from rules.sixten.tuning.lineups import Scope
from rules.sixten.tuning.steering import Steering, Trial
from rules.state import LabelledEnum, State

OFFERS = 3
IDEAS = 2  # of what would reach the aim
FAIR_TRY = 15  # lineups, before a race is given up
FRESH_RUNS = 400
FEWEST_FRESH_RUNS = 20  # however long they take

# The seconds at which things end, unless they are done sooner.
GIVING_UP = 5  # a race in which nothing shows promise
RACING = 16
WIDER_RACING = 23
WHOLE = 28
# The seconds that a stage has at the least.
SHORT_CHECK = 3
SHORT_RACE = 4


class Phase(LabelledEnum):
    RACING = "racing"
    CHECKING = "checking"
    WIDER_RACING = "wider_racing"
    WIDER_CHECKING = "wider_checking"
    DONE = "done"


class Search(State, frozen=True):
    scope: Scope
    aim: Aim
    seed: str
    phase: Phase = Phase.RACING
    ends: float = RACING  # the phase does
    trials: tuple[Trial, ...] = ()  # of the race that is on
    offers: tuple[Trial, ...] = ()  # these two hold fresh fights only
    ideas: tuple[Trial, ...] = ()
    raced_lineups: int = 0  # in the races that are over
    raced_fights: int = 0

    @property
    def lineups_tried(self) -> int:
        return self.raced_lineups + len(self.trials)

    @property
    def fights_played(self) -> int:
        current = (*self.trials, *self.offers, *self.ideas)
        return self.raced_fights + sum(each.tally.runs for each in current)

    @property
    def has_reached_the_aim(self) -> bool:
        return any(aims.is_met(self.aim, each.tally) for each in self.offers)


class Searcher:
    """It holds what is worth keeping from one step to the next."""

    def __init__(self, search: Search) -> None:
        scope = search.scope
        self.within = Steering(scope, scope, search.aim)
        self.beyond = Steering(lineups.widened(scope), scope, search.aim)

    def step(self, search: Search, seconds: float) -> Search:
        """`seconds` is how long the search has taken so far."""
        match search.phase:
            case Phase.RACING:
                return self._racing(search, seconds)
            case Phase.CHECKING:
                return self._checking(search, seconds)
            case Phase.WIDER_RACING:
                return self._wider_racing(search, seconds)
            case Phase.WIDER_CHECKING:
                return self._wider_checking(search, seconds)
            case Phase.DONE:
                return search
            case _:
                assert_never(search.phase)

    def _racing(self, search: Search, seconds: float) -> Search:
        is_hopeless = len(search.trials) >= FAIR_TRY and not race.shows_promise(
            search.aim, search.trials
        )
        is_late = seconds >= (GIVING_UP if is_hopeless else search.ends)
        if raced := _raced_on(search, self.within, OFFERS, is_late):
            return raced
        return _after_the_race(search).but(
            phase=Phase.CHECKING,
            offers=_unplayed(race.leaders(self.within, search.trials, OFFERS)),
            ends=seconds + SHORT_CHECK,
        )

    def _checking(self, search: Search, seconds: float) -> Search:
        """Unless an offer looks like meeting the aim, the time is better spent on what would."""
        played = [each for each in search.offers if each.tally.runs]
        ends = max(search.ends, WHOLE) if race.shows_promise(search.aim, played) else search.ends
        if offers := _checked_on(search.offers, self.within.scope, seconds >= ends):
            return search.but(offers=offers)
        if search.has_reached_the_aim:
            return search.but(phase=Phase.DONE)
        return search.but(phase=Phase.WIDER_RACING, ends=max(WIDER_RACING, seconds + SHORT_RACE))

    def _wider_racing(self, search: Search, seconds: float) -> Search:
        if raced := _raced_on(search, self.beyond, IDEAS, seconds >= search.ends):
            return raced
        return _after_the_race(search).but(
            phase=Phase.WIDER_CHECKING,
            ideas=_unplayed(race.leaders(self.beyond, search.trials, IDEAS)),
            ends=max(WHOLE, seconds + SHORT_CHECK),
        )

    def _wider_checking(self, search: Search, seconds: float) -> Search:
        if ideas := _checked_on(search.ideas, self.beyond.scope, seconds >= search.ends):
            return search.but(ideas=ideas)
        return _with_late_offers(search).but(phase=Phase.DONE)


def _raced_on(search: Search, steering: Steering, wanted: int, is_late: bool) -> Search | None:
    """None once the race is over. Even a late one goes on until there are enough to choose from."""
    trials = search.trials
    has_enough = len(trials) >= wanted or any(each.tally.runs > race.HEAT for each in trials)
    if (is_late and has_enough) or len(race.sure_of(steering, trials)) >= wanted:
        return None
    after = race.after_a_heat(steering, trials, wanted, f"{search.seed} {search.phase}")
    return search.but(trials=tuple(after)) if after else None


def _after_the_race(search: Search) -> Search:
    return search.but(
        trials=(),
        raced_lineups=search.lineups_tried,
        raced_fights=search.raced_fights + sum(each.tally.runs for each in search.trials),
    )


def _unplayed(trials: list[Trial]) -> tuple[Trial, ...]:
    return tuple(Trial(each.lineup) for each in trials)


def _checked_on(trials: tuple[Trial, ...], scope: Scope, is_late: bool) -> tuple[Trial, ...]:
    """One more fight for each, with the plain forecast's dice. Empty once they have had enough."""
    enough = FEWEST_FRESH_RUNS if is_late else FRESH_RUNS
    if all(each.tally.runs >= enough for each in trials):
        return ()
    return tuple(
        each.but(tally=forecast.one_more(lineups.setup_of(scope, each.lineup), each.tally))
        for each in trials
    )


def _with_late_offers(search: Search) -> Search:
    """The wider race may come upon what the first one missed."""
    scope = search.scope
    within = [it for it in search.ideas if not any(lineups.liberties(scope, it.lineup))]
    late = [
        each.but(lineup=lineups.narrowed(scope, each.lineup))
        for each in within
        if aims.is_met(search.aim, each.tally)
    ]
    new = [it for it in late if all(it.lineup != offer.lineup for offer in search.offers)]
    offers = (*new, *search.offers)[:OFFERS]
    ideas = tuple(each for each in search.ideas if each not in within)
    kept = sum(each.tally.runs for each in (*offers, *ideas))
    return search.but(offers=offers, ideas=ideas, raced_fights=search.fights_played - kept)
