"""Whom a fighter goes for, and what each of her sets may do."""

from collections import Counter
from collections.abc import Sequence

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight.state import Act, Fight, Fighter, Intent, Use
from rules.sixten.skills import Skill


def with_default_targets(fight: Fight) -> Fight:
    """Everyone keeps a target who still stands, and the rest spread over their foes."""
    for fighter in fight.standing:
        target = _current_target(fight, fighter) or next(iter(fight.foes(fighter)), None)
        fight = fight.with_fighter(fighter.with_stance(target=target.id if target else None))
    return fight


def _declared(fight: Fight, fighter: Fighter) -> Fighter | None:
    return next((each for each in fight.standing if each.id == fighter.stance.target), None)


def _current_target(fight: Fight, fighter: Fighter) -> Fighter | None:
    """The declared one; else the hated first, the loved last, and the least beset between."""
    if declared := _declared(fight, fighter):
        return declared
    attackers = Counter(each.stance.target for each in fight.standing)
    return min(
        (foe for foe in fight.foes(fighter) if not foe.helpless),
        key=lambda foe: (
            not fighter.feels(Skill.HATE, foe),
            fighter.spares(foe),
            attackers[foe.id],
            foe.stance.target != fighter.id,
        ),
        default=None,
    )


def declare_target(fight: Fight, fighter: Fighter, target: int) -> Fighter:
    if fight[target].id == fighter.id:
        raise RuleError(f"{fighter.name} needs someone else as a target.")
    return fighter.with_stance(target=target)


def why_not_target(fight: Fight, fighter: Fighter, target: Fighter) -> str:
    """The declared target set the pool, and binds its sets until she falls."""
    if target.id == fighter.id:
        return "nobody attacks themselves"
    declared = _declared(fight, fighter)
    if declared is None:
        return ""
    took_hate_dice = not fighter.is_gmc and fighter.feels(Skill.HATE, declared)
    if took_hate_dice and not fighter.feels(Skill.HATE, target):
        return "Hate dice go only against the hated"
    if fighter.spares(target) and not fighter.spares(declared):
        return "a loved one must be declared before the roll"
    return ""


def uses_for(fighter: Fighter) -> list[Use]:
    """A d6 does nothing for a GMC, so she has no Tactical Step."""
    barred = {Use.COLLIDE}
    if fighter.is_gmc:
        barred.add(Use.STEP)
    if not (fighter.armed or fighter.could_draw):
        barred.add(Use.DRAW)
    return [use for use in Use if use not in barred]


def intend(fight: Fight, fighter: Fighter, dice: Set, use: Use, target: int | None) -> Intent:
    if dice.collides:
        if use is not Use.COLLIDE:
            raise RuleError(f"{dice} is a collision, and can be used for nothing else.")
        return Intent(dice, use)
    if use not in uses_for(fighter):
        raise RuleError(f"{fighter.name} cannot use {dice} for {use.label}.")
    if not use.hostile:
        return Intent(dice, use)
    victim = fight[target or fighter.stance.target]
    if reason := why_not_target(fight, fighter, victim):
        raise RuleError(f"{fighter.name} cannot go for {victim.name}: {reason}.")
    return Intent(dice, use, victim.id)


def intents(
    fight: Fight, fighter: Fighter, sets: Sequence[Set], wishes: Sequence[Intent] = ()
) -> tuple[Intent, ...]:
    """A use for each set: the one wished for while it is legal, and else the default."""
    left = list(wishes)
    planned = []
    for default in _default_intents(fighter, sets):
        wish = next((each for each in left if each.set == default.set), None)
        if wish:
            left.remove(wish)
        planned.append(wish if wish and _is_legal(fight, fighter, wish) else default)
    return tuple(planned)


def _is_legal(fight: Fight, fighter: Fighter, intent: Intent) -> bool:
    try:
        intend(fight, fighter, intent.set, intent.use, intent.target)
    except RuleError:
        return False
    return True


def _default_intents(fighter: Fighter, sets: Sequence[Set]) -> list[Intent]:
    """Attack with everything, after getting the weapon if a later set can use it."""
    target = fighter.stance.target
    planned = [
        Intent(dice, Use.COLLIDE)
        if dice.collides
        else Intent(dice, Use.ATTACK if target else Use.DODGE, target)
        for dice in sets
    ]
    places = surviving(fighter, sets)
    if fighter.could_draw and len({sets[place] for place in places}) > 1:
        planned[places[0]] = Intent(sets[places[0]], Use.DRAW)
    return planned


def surviving(fighter: Fighter, sets: Sequence[Set]) -> list[int]:
    """The places of the successes that her pending cancels will leave, in the count's order."""
    places = [place for place, dice in enumerate(sets) if not dice.collides]
    return sorted(places, key=lambda place: sets[place].timing)[fighter.stance.cancels :]


def change_use(fight: Fight, act: Act, use: Use, target: int | None) -> Fight:
    """A set's use can change until it goes off."""
    if act not in fight.pending:
        raise RuleError(f"The count has passed {act.set}.")
    if target is None and (default := _current_target(fight, fight[act.owner])):
        target = default.id
    intent = intend(fight, fight[act.owner], act.set, use, target)
    return _with_act(fight, act.but(use=intent.use, target=intent.target, turned_from=None))


def turn_from(fight: Fight, fallen: int) -> Fight:
    """Point the sets that were meant for someone who has just fallen at a foe who stands."""
    for act in fight.pending:
        if act.target == fallen and (target := _current_target(fight, fight[act.owner])):
            fight = _with_act(fight, act.but(target=target.id, turned_from=fallen))
    return fight


def _with_act(fight: Fight, act: Act) -> Fight:
    return fight.but(acts=tuple(act if each.id == act.id else each for each in fight.acts or ()))
