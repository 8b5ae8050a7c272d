"""A fighter's next set during the count, with the quick choice between attack and defence."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from encounters.sixten.use_options import use_label
from rules.sixten.dice import Set
from rules.sixten.fight import planning, plans, targeting
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act, Use

GOING_ON = {
    Use.ATTACK: "attacking",
    Use.PUMMEL: "pummeling",
    Use.BLUDGEON: "bludgeoning",
    Use.SHOOT: "shooting",
    Use.THROW: "throwing",
    Use.HURL: "throwing",
    Use.ARGUE: "arguing",
    Use.PERSUADE: "persuading",
    Use.DODGE: "dodging",
    Use.DEFEND: "defending",
}


@dataclass(frozen=True)
class QuickUse:
    use: Use
    label: str
    chosen: bool


@dataclass(frozen=True)
class NextSet:
    act: int
    set: Set
    does: str
    target: int | None  # as the reader knows it
    is_next: bool  # no set is seen to go off before it
    foe: str  # the first who is seen to have a set after it
    foe_count: int
    foe_is_target: bool
    uses: list[QuickUse]


def next_set(fight: Fight, fighter: Fighter, reader: Viewpoint) -> NextSet | None:
    seen = [act for act in fight.pending if act.use is not Use.PACE and reader.sees(act.owner)]
    own = next((act for act in seen if act.owner == fighter.id), None)
    if own is None:
        return None
    foes = {foe.id for foe in fight.foes(fighter)}
    later = (act for act in seen if act.set.timing > own.set.timing and act.is_success)
    threat = next((act for act in later if act.owner in foes), None)
    does = "A collision" if own.set.collides else use_label(fighter, own)
    return NextSet(
        act=own.id,
        set=own.set,
        does=f"{does}: {reader.character(own.target)}" if own.target else does,
        target=public_id(reader, own.target) if own.target else None,
        is_next=not any(act.set.timing < own.set.timing for act in seen),
        foe=reader.character(threat.owner) if threat else "",
        foe_count=threat.set.d10 if threat else 0,
        foe_is_target=threat is not None and threat.owner == own.target,
        uses=_quick_uses(fight, fighter, own),
    )


def _quick_uses(fight: Fight, fighter: Fighter, act: Act) -> list[QuickUse]:
    """The attack is always first, so that a second tap changes nothing."""
    attack = act.use if act.use.threshold else fighter.approach.use
    guard = plans.guard_of(fighter, attack)
    if guard is None or act.set.collides or attack not in GOING_ON:
        return []
    if not planning.may_use(fighter, attack):
        return []
    if act.use is not attack and not targeting.other_targets(fight, act.but(use=attack)):
        return []
    return [
        QuickUse(use, f"Keep {GOING_ON[use]}", chosen=True)
        if use is act.use
        else QuickUse(use, f"{use.label} instead", chosen=False)
        for use in (attack, guard)
    ]
