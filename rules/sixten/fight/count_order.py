"""Numbering the sets on the count, and keeping them in order."""

from collections.abc import Sequence
from itertools import count

from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import Act, Intent

# Hidden fighters' sets are numbered apart, or the gaps in the rest would show where they are.
FIRST_HIDDEN_ACT = 10_001


def on_the_count(intent: Intent, number: int, owner: int) -> Act:
    return Act(
        intent.set,
        intent.use,
        intent.target,
        intent.text,
        intent.insists,
        intent.task,
        intent.field,
        id=number,
        owner=owner,
    )


def with_more(fight: Fight, coming: Sequence[tuple[int, Intent]]) -> Fight:
    """Add these sets, each given with its owner."""
    acts = list(fight.acts or ())
    apart = sum(act.id >= FIRST_HIDDEN_ACT for act in acts)
    open_ids = count(len(acts) - apart + 1)
    hidden_ids = count(FIRST_HIDDEN_ACT + apart)
    for owner, intent in sorted(coming, key=lambda pair: pair[1].set.timing):
        ids = hidden_ids if fight[owner].hidden else open_ids
        acts.append(on_the_count(intent, next(ids), owner))
    return in_order(fight, acts)


def in_order(fight: Fight, acts: Sequence[Act]) -> Fight:
    """The sort is stable: inside a beat and after cast order, it leaves each fighter's own."""
    places = {fighter.id: place for place, fighter in enumerate(fight.cast)}
    return fight.but(acts=tuple(sorted(acts, key=lambda act: (act.set.timing, places[act.owner]))))
