"""Surprise, Reflexes and declaring: how a round begins."""

from collections.abc import Iterable
from statistics import mode
from typing import assert_never

from rules.errors import RuleError
from rules.sides import Side
from rules.state import State
from rules.step import hazards, steps, wounds
from rules.step.combat import order, turns
from rules.step.combat.events import (
    ActionDeclaration,
    ActionKind,
    Declared,
    Ordered,
    RoundBegan,
    Startled,
)
from rules.step.combat.state import (
    Combatant,
    CombatSnapshot,
    Grouping,
    PendingAction,
    RollPurpose,
    Turn,
)
from rules.step.dice import Throw
from rules.step.steps import Step
from rules.step.tables import Attribute

AMBUSH_BONUS = 10
SURPRISES = {10: "Wholly unexpected", 7: "There was some hint", 4: "They expected it"}


class Ambush(State, frozen=True):
    """The others test their Reflexes against `difficulty`. With none, this side has the bonus."""

    by: Side
    difficulty: int | None = None


def begin(fight: CombatSnapshot, ambush: Ambush | None = None) -> CombatSnapshot:
    fight = next_round(fight)
    if ambush is None:
        return fight
    for each in fight.fighters:
        if ambush.difficulty is None:
            fight = fight.with_turn(each.id, bonus=AMBUSH_BONUS if each.side is ambush.by else 0)
        elif each.side is not ambush.by:
            fight = fight.with_turn(each.id, surprise=ambush.difficulty)
    return fight


def next_round(fight: CombatSnapshot) -> CombatSnapshot:
    if fight.combat.pending:
        raise RuleError("Finish what is under way first.")
    number = fight.combat.round + 1
    stances = {who: each.but(turn=Turn()) for who, each in fight.combat.stances.items()}
    fight = fight.with_combat(round=number, declared=False, stances=stances).told(
        RoundBegan(number)
    )
    for each in fight.fighters:
        fight = fight.with_turn(each.id, due=not each.sheet.helpless)
        if number > 1:
            fight = fight.with_sheet(each.id, wounds.after_round(each.sheet))
        for condition in each.sheet.conditions:
            if condition.fire:
                burn = PendingAction(
                    RollPurpose.TOUGHNESS, each.id, hazard=hazards.fire(condition.fire)
                )
                fight = fight.pushed(burn, last=True)
    return fight.tidied()


def fought(fight: CombatSnapshot) -> int:
    """A round in which nobody has acted yet is not among them."""
    has_begun = any(it.turn.actions or it.turn.done for it in fight.combat.stances.values())
    return max(1, fight.combat.round if has_begun else fight.combat.round - 1)


def join(fight: CombatSnapshot, latecomers: Iterable[Combatant]) -> CombatSnapshot:
    """They roll now, and do not wait for the next round."""
    for each in latecomers:
        fight = fight.with_turn(each.id, due=True)
    return fight


def latecomers(fight: CombatSnapshot) -> list[Combatant]:
    found = []
    for fighter in fight.fighters:
        turn = fight.turn(fighter.id)
        if not (fighter.sheet.helpless or turn.reflexes or turn.due or turn.shocked):
            found.append(fighter)
    return found


def reflexes(fight: CombatSnapshot, fighter: Combatant) -> Step:
    return steps.step_for(fighter.sheet, fight.tables, Attribute.REFLEXES)


def rolling_with(fight: CombatSnapshot, fighter: Combatant) -> list[Combatant]:
    """All who share the fighter's roll of Reflexes."""
    if not fighter.sheet.is_gmc:
        return [fighter]
    grouping = fight.combat.settings.grouping
    match grouping:
        case Grouping.EACH:
            return [fighter]
        case Grouping.ALL:
            return _unrolled_gmcs(fight)
        case Grouping.GROUP:
            return [
                gmc
                for gmc in _unrolled_gmcs(fight)
                if gmc.group == fighter.group and gmc.side == fighter.side
            ]
        case _:
            assert_never(grouping)


def _unrolled_gmcs(fight: CombatSnapshot) -> list[Combatant]:
    return [fighter for fighter, _ in order.unrolled(fight) if fighter.sheet.is_gmc]


def shared_reflexes(fight: CombatSnapshot, fighter: Combatant) -> Step:
    """The Step that most of them have; of two, the lower."""
    candidates = [reflexes(fight, each) for each in rolling_with(fight, fighter)]
    candidates.sort(key=lambda step: step.number)
    usual = mode(step.number for step in candidates)
    return next(step for step in candidates if step.number == usual)


def with_reflexes(fight: CombatSnapshot, fighter: Combatant, throw: Throw) -> CombatSnapshot:
    for each in rolling_with(fight, fighter):
        fight = fight.with_turn(
            each.id, due=False, reflexes=throw, tiebreak=order.tiebreak(fight, each)
        )
    if order.unrolled(fight):
        return fight
    rolls = []
    for each in order.acting_order(fight):
        turn = fight.turn(each.id)
        rolls.append((each.id, turn.reflexes or Throw(), turn.bonus))
    return fight.told(Ordered(tuple(rolls)))


def with_surprise(fight: CombatSnapshot, who: int, throw: Throw) -> CombatSnapshot:
    difficulty = fight.turn(who).surprise or 0
    shocked = not throw.meets(difficulty)
    fight = fight.with_turn(who, surprise=None, shocked=shocked, due=not shocked)
    return fight.told(Startled(who, throw, difficulty, shocked))


def declare(fight: CombatSnapshot, who: int, declaration: ActionDeclaration) -> CombatSnapshot:
    coming = order.to_declare(fight)
    if not coming or coming[0].id != who or fight.combat.pending:
        raise RuleError("It is not their turn to declare.")
    if declaration.deed in (ActionKind.ATTACK, ActionKind.AIM):
        if declaration.target not in [each.id for each in order.targets(fight, fight[who])]:
            raise RuleError("Choose a target.", "target")
        fight = fight.with_stance(who, target=declaration.target)
    else:
        declaration = declaration.but(target=None)
    if declaration.deed is ActionKind.LOAD and not turns.to_load(fight, fight[who]):
        raise RuleError("They have nothing to load.")
    if declaration.deed is ActionKind.OTHER and not declaration.text:
        raise RuleError("Say what they will try.", "text")
    return fight.with_turn(who, declaration=declaration).told(Declared(who, declaration))


def declare_for_gmcs(fight: CombatSnapshot) -> CombatSnapshot:
    """Each GMC loads, or attacks the likeliest foe, until it is a PC's turn to declare."""
    while coming := order.to_declare(fight):
        fighter = coming[0]
        if not fighter.sheet.is_gmc:
            break
        fight = declare(fight, fighter.id, _obvious(fight, fighter))
    return fight


def _obvious(fight: CombatSnapshot, fighter: Combatant) -> ActionDeclaration:
    if turns.is_unloaded(fight, fighter.id, turns.in_hand(fight, fighter)):
        return ActionDeclaration(ActionKind.LOAD)
    foes = [each.id for each in order.targets(fight, fighter) if order.is_foe(fighter, each)]
    if foes:
        return ActionDeclaration(ActionKind.ATTACK, foes[0])
    return ActionDeclaration(ActionKind.MOVE)
