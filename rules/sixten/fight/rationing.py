"""Uses that only so many of a roll's sets can have."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules.errors import RuleError
from rules.sixten.fight import sharing, weapons
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act, Intent, Use
from rules.sixten.gifts import Gift


def _ration(fighter: Fighter, intent: Intent) -> tuple[str, int] | None:
    """A name for the sets that compete with this one, and how many of them count."""
    if intent.use in (Use.PASS, Use.COLLIDE, Use.PACE):
        return None
    if fighter.stance.gift is Gift.ALL_OR_NOTHING:
        return Gift.ALL_OR_NOTHING.label, 1
    if intent.use is Use.THROW:
        return intent.use.label, weapons.throwable(fighter)
    if intent.use is Use.TASK:
        approach = sharing.approach_of(fighter, intent)
        if approach.one_set and approach.task:
            return approach.task.name, 1
    return None


def rationed(
    fighter: Fighter, planned: Sequence[Intent], priority: Callable[[int], tuple[int, ...]]
) -> tuple[Intent, ...]:
    """Those past a ration are let go, or throw whatever comes to hand. `priority` takes a place."""
    rations = [_ration(fighter, each) for each in planned]
    if not any(rations):
        return tuple(planned)
    kept = list(planned)
    given: Counter[str] = Counter()
    for place in sorted(range(len(planned)), key=priority, reverse=True):
        if ration := rations[place]:
            name, most = ration
            given[name] += 1
            if given[name] > most:
                hurls = name == Use.THROW.label
                intent = planned[place]
                kept[place] = intent.but(use=Use.HURL) if hurls else Intent(intent.set, Use.PASS)
    return tuple(kept)


def check(fight: Fight, act: Act, intent: Intent) -> None:
    """Whether a set on the count can take this new use. Weapons that were thrown are gone."""
    owner = fight[act.owner]
    ration = _ration(owner, intent)
    if ration is None:
        return
    name, most = ration
    throws = name == Use.THROW.label
    others = [
        each
        for each in (fight.pending if throws else fight.acts or ())
        if each.owner == owner.id and each.id != act.id and _ration(owner, each) == ration
    ]
    if len(others) >= most:
        if throws:
            raise RuleError(f"Other sets will throw all the weapons that {owner.name} has.")
        raise RuleError(f"Only one set counts for {name}, and another has that use.")
