"""How an encounter ended, as the table saw it. The log keeps this for the recap."""

from collections.abc import Iterable

from rules.sides import Side
from rules.state import State
from rules.wording import counted


class Outcome(State, frozen=True, omit_defaults=True):
    rounds: int
    winner: Side | None = None
    escaped: Side | None = None  # of a chase
    caught: Side | None = None

    def in_words(self, noun: str) -> str:
        after = f"after {counted(self.rounds, 'round')}"
        if self.escaped:
            return f"{self.escaped.label} got away {after}"
        if self.caught:
            verb = "were" if self.caught is Side.FOES else "was"
            return f"{self.caught.label} {verb} caught {after}"
        if self.winner:
            return f"{self.winner.label} won the {noun} {after}"
        return f"The {noun} ended {after}"


def last_side_standing(in_view: Iterable[tuple[Side, bool]]) -> Side | None:
    """Given each fighter's side, and whether the fighter is still in it."""
    fighters = list(in_view)
    standing = {side for side, stands in fighters if stands}
    was_opposed = len({side for side, _ in fighters}) > 1
    return standing.pop() if was_opposed and len(standing) == 1 else None
