"""Aims, and the changes that would reach one, in words."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf

from rules.forecast import MAX_ROUNDS
from rules.sixten.fight.state import Fighter
from rules.sixten.sheet import Sheet
from rules.sixten.tuning import aims, lineups
from rules.sixten.tuning.aims import Check, Difficulty, Measure
from rules.sixten.tuning.lineups import Lineup, Scope
from rules.sixten.tuning.search import Phase
from rules.wording import counted, listed

LABELS = {
    Measure.ROUNDS: "Rounds",
    Measure.CASUALTIES: "A PC falls",
    Measure.FRIGHTS: "Frightening start",
    Measure.STALLS: f"Undecided after {MAX_ROUNDS} rounds",
}
PHASES = {
    Phase.RACING: "Trying deals",
    Phase.CHECKING: "Playing the best afresh",
    Phase.WIDER_RACING: "None reaches the aim. Looking for what would",
    Phase.WIDER_CHECKING: "Playing what would, afresh",
}
FRIGHTENING = (
    f"In {aims.FEWEST_FRIGHTS:.0%} of fights or more, round 1 costs some PC half of their HP "
    "(or Skep or Eq, in an argument)."
)


def definition(difficulty: Difficulty) -> str:
    wins = f"The party wins {_shares(*difficulty.wins)}"
    if difficulty is Difficulty.EASY:
        return f"{wins}, and a PC falls in {_shares(-inf, aims.MOST_CASUALTIES)}."
    return f"{wins} of the time."


def bounds(check: Check) -> str:
    if check.measure is Measure.ROUNDS:
        return f"{check.low:.1f} to {check.high:.1f}"
    return _shares(check.low, check.high)


def _shares(low: float, high: float) -> str:
    if high == inf:
        return f"{low:.0%} or more"
    return f"{high:.0%} at most" if low == -inf else f"{low:.0%} to {high:.0%}"


def changes(scope: Scope, lineup: Lineup) -> Iterator[str]:
    """How a lineup from the widened scope goes past the GM's limits."""
    wide = lineups.widened(scope)
    taken = lineups.liberties(scope, lineup)
    fight = lineups.setup_of(wide, lineup).fight
    for pk in taken.unpinned:
        gmc = fight.get(pk)
        instead = f", and use {gmc.profile.label}" if gmc and gmc.profile else ""
        yield f"Unpin {scope.setup.fight[pk].name}{instead}."
    for kind, (extras, number) in enumerate(zip(wide.extras, lineup.numbers, strict=True)):
        if number and not extras.members:
            yield f"Add {counted(number, 'extra')} of the {extras.name} kind."
        elif number != len(extras.members) or kind in taken.kinds:
            yield f"{'Allow' if kind in taken.kinds else 'Have'} {extras.name} × {number}."
    threshold = fight.conflict.threshold
    stat = threshold.skill.stat
    yield from _edits(wide, lineup, threshold.short, lambda it: it.thresholds[threshold].most)
    yield from _edits(wide, lineup, stat.trait, lambda it: it.stats[stat])


def _edits(
    scope: Scope, lineup: Lineup, label: str, figure: Callable[[Sheet], int]
) -> Iterator[str]:
    edited = defaultdict(list)
    for fighter in lineups.cast_with(scope, lineup.numbers):
        sheet = lineups.sheet_in(lineup, fighter, scope.setup.fight.conflict)
        edited[figure(fighter.sheet), figure(sheet)].append(fighter)
    for (before, after), who in edited.items():
        if before != after:
            verb = "Raise" if after > before else "Lower"
            yield f"{verb} the {label} of {_names(scope, lineup, who)} from {before} to {after}."


def _names(scope: Scope, lineup: Lineup, fighters: list[Fighter]) -> str:
    names = {each.id: each.name for each in fighters}
    for kind, (extras, number) in enumerate(zip(scope.extras, lineup.numbers, strict=True)):
        among = names.keys() & lineups.ids_of_kind(scope, kind)
        if len(among) == number > 1:
            names |= dict.fromkeys(among, f"each {extras.name}")
    return listed(dict.fromkeys(names.values()))
