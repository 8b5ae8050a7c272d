"""Putting sets on the count, going on to the next round, and leaving the fight."""

from collections.abc import Mapping, Sequence

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight import count_order, declaring, movement, planning
from rules.sixten.fight.state import Chase, Conflict, Effort, Fight, Fighter, Travel
from rules.sixten.fight.uses import CLOSE, MOVING, Act, Intent, Use
from rules.sixten.profiles import LENGTH


def begin(fight: Fight) -> Fight:
    if len({fight.team(each) for each in fight.standing}) < 2:
        raise RuleError("It takes two sides on their feet to fight. Bring someone in first.")
    return fight.but(sided=fight.has_sides)


def recast(fight: Fight, conflict: Conflict, chase: Chase | None) -> Fight:
    """Make it another kind of conflict, from the next roll on."""
    if fight.acts is not None and not fight.over:
        raise RuleError("Let this round’s sets go off first.")
    if chase and len({each.side is chase.quarry for each in fight.standing}) < 2:
        raise RuleError(
            "A chase needs someone on the side that flees, and someone on another.", "quarry"
        )
    if chase:
        movement.check_chase(chase)
    cast = tuple(map(_reset_for_new_conflict, fight.cast))
    return fight.but(cast=cast, conflict=conflict, chase=chase)


def _reset_for_new_conflict(fighter: Fighter) -> Fighter:
    """Nothing is at stake yet, and whoever was running has stopped. Water and walls remain."""
    travel = fighter.stance.travel
    stopped = Travel(mount=travel.mount, perch=travel.perch)
    travel = travel.but(at=None) if travel.swimming else stopped
    return fighter.with_stance(approach="", pressed=(), travel=travel)


def show_sets(fight: Fight, intents: Mapping[int, Sequence[Intent]]) -> Fight:
    """The GMCs pull, and everyone's sets go on the count."""
    everyone = {each.id: intents.get(each.id, ()) for each in fight.cast}
    return join(fight.but(acts=(), sided=fight.has_sides), everyone)


def is_too_late(fight: Fight, intent: Intent) -> bool:
    return intent.set.timing <= fight.reached


def join(fight: Fight, intents: Mapping[int, Sequence[Intent]]) -> Fight:
    """Put these fighters on the count. Whatever it has passed already is lost."""
    changed = {}
    coming = []
    for fighter in fight.cast:
        if fighter.id not in intents:
            continue
        changed[fighter.id] = _committed(fight, fighter)
        if fighter.stands:
            own = _to_count(fight, fighter, intents[fighter.id])
            coming += [(fighter.id, each) for each in own if not is_too_late(fight, each)]
    return count_order.with_more(fight.with_fighters(changed), coming)


def forfeited(fight: Fight, sets: Sequence[Set]) -> list[Set]:
    """The successes that a collision takes with it, where the campaign plays so."""
    if fight.options.collision_loses_sets and any(each.collides for each in sets):
        return [each for each in sets if not each.collides]
    return []


def _to_count(fight: Fight, fighter: Fighter, intents: Sequence[Intent]) -> list[Intent]:
    lost = forfeited(fight, [each.set for each in intents])
    own = [
        each
        for each in intents
        if each.set not in lost and not (fighter.one_set and each.use is Use.PASS)
    ]
    travels = movement.travels(fight, fighter) or any(each.use in MOVING for each in own)
    return [*own, Intent(CLOSE, Use.PACE)] if travels else own


def _committed(fight: Fight, fighter: Fighter) -> Fighter:
    if fighter.is_gmc and fighter.stands:
        place = (fighter.visit.place + declaring.pulls(fight, fighter).total) % LENGTH
        fighter = declaring.used_up(fighter.but(visit=fighter.visit.but(place=place, rolled=True)))
    return fighter.with_stance(counted=True, rolled=fighter.chosen_skill, steps=0, grapples=0)


def correct_set(fight: Fight, act: Act, dice: Set) -> Fight:
    """The GM's override of a set that has yet to go off."""
    if act not in fight.pending or act.use is Use.PACE:
        raise RuleError(f"The count has passed {act.set}.")
    if dice.d6 > dice.d10:
        raise RuleError(f"{dice} is no set: the d10 must be higher than the d6.", "dice")
    if dice.timing <= fight.reached:
        raise RuleError(f"The count has passed {dice}.", "dice")
    if dice.collides != act.set.collides:
        [usual] = planning.intents(fight, fight[act.owner], [dice])
        act = count_order.on_the_count(usual, act.id, act.owner)
    return count_order.in_order(fight, fight.with_act(act.but(set=dice)).acts or ())


def next_round(fight: Fight) -> Fight:
    """Dodge points and their like lapse; cancels and the rest carry over."""
    if not fight.over:
        raise RuleError("This round still has sets to go off.")
    cast = tuple(
        fighter.with_stance(
            approach=fighter.stance.approach if fighter.approach.is_kept else "",
            stand_in=None,
            feeling=None,
            gift=None,
            counted=False,
            dodge=0,
            skep_guard=0,
            eq_guard=0,
            catches=0,
            effort=Effort(),
            insists=False,
            declines_hate=False,
            category=None,
            begun=(),
            rolled=None,
        )
        for fighter in fight.cast
    )
    return fight.but(cast=cast, acts=None, beats=())
