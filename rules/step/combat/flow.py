"""Running a combat on until someone has a choice to make, or real dice to roll."""

from collections.abc import Callable
from random import Random
from typing import assert_never

from rules.state import State
from rules.step import ability_moments, dice, steps
from rules.step.combat import blows, order, rounds, turns
from rules.step.combat.events import Acted, AimTested, Dodged
from rules.step.combat.state import Combatant, CombatSnapshot, PendingAction, RollPurpose
from rules.step.dice import Throw
from rules.step.steps import Step


class DueRoll(State, frozen=True):
    """A roll that is due. Its `key` is of this one roll alone."""

    character: int
    purpose: RollPurpose
    step: Step
    key: str
    against: int | None = None


def choice(fight: CombatSnapshot) -> PendingAction | None:
    """The attack whose target has yet to choose a defence."""
    pending = fight.combat.pending
    return pending[0] if pending and pending[0].purpose is RollPurpose.CHOICE else None


def further_move(fight: CombatSnapshot) -> PendingAction | None:
    """The one more Move that a critical run has earned, until it is taken or left."""
    pending = fight.combat.pending
    return pending[0] if pending and pending[0].purpose is RollPurpose.FURTHER else None


def needs(fight: CombatSnapshot) -> list[DueRoll]:
    if choice(fight) or further_move(fight):
        return []
    if fight.combat.pending:
        now = fight.combat.pending[0]
        against = now.task.against if now.task else None
        return [DueRoll(now.roller, now.purpose, _step(fight, now), str(now.serial), against)]
    return [_opening_need(fight, fighter, purpose) for fighter, purpose in order.unrolled(fight)]


def _opening_need(fight: CombatSnapshot, fighter: Combatant, purpose: order.OpeningRoll) -> DueRoll:
    match purpose:
        case RollPurpose.SURPRISE:
            step = rounds.reflexes(fight, fighter)
        case RollPurpose.REFLEXES:
            step = rounds.shared_reflexes(fight, fighter)
        case _:
            assert_never(purpose)
    key = f"{purpose}-{fight.combat.round}-{fighter.id}"
    return DueRoll(fighter.id, purpose, step, key, fight.turn(fighter.id).surprise)


def _step(fight: CombatSnapshot, now: PendingAction) -> Step:
    if now.hazard:
        return steps.toughness(fight[now.roller].sheet, fight.tables, now.hazard.harm)
    if now.purpose is RollPurpose.DAMAGE:
        return blows.damage_step(fight, now)
    step = now.guard_step if now.purpose in (RollPurpose.PARRY, RollPurpose.BLOCK) else now.step
    assert step
    return step


def supply(fight: CombatSnapshot, need: DueRoll, throw: Throw) -> CombatSnapshot:
    who = need.character
    if need.purpose is RollPurpose.SURPRISE:
        return rounds.with_surprise(fight, who, throw)
    if need.purpose is RollPurpose.REFLEXES:
        return rounds.with_reflexes(fight, fight[who], throw)
    return _AFTER_ROLL[need.purpose](fight.popped(), fight.combat.pending[0], throw)


def _with_dodge(fight: CombatSnapshot, dodge: PendingAction, throw: Throw) -> CombatSnapshot:
    fight = fight.with_turn(dodge.actor, dodge=throw.contested, declaration=None)
    return fight.told(Dodged(dodge.actor, throw))


def _with_guard(fight: CombatSnapshot, blow: PendingAction, throw: Throw) -> CombatSnapshot:
    return fight.pushed(blow.but(purpose=RollPurpose.ATTACK, guard=throw))


def _with_concentration(fight: CombatSnapshot, test: PendingAction, throw: Throw) -> CombatSnapshot:
    assert test.task
    kept = bool(test.task.passed(throw))
    if not kept:
        fight = fight.with_stance(test.actor, aim=None)
    return fight.told(AimTested(test.actor, kept, throw, test.task.against or 0))


def _with_task(fight: CombatSnapshot, attempt: PendingAction, throw: Throw) -> CombatSnapshot:
    task = attempt.task
    assert task
    verdict = task.verdict(throw, fight.tables)
    return fight.told(Acted(attempt.actor, task.note, task.name, throw, task.against, verdict))


_AFTER_ROLL: dict[RollPurpose, Callable[[CombatSnapshot, PendingAction, Throw], CombatSnapshot]] = {
    RollPurpose.DODGE: _with_dodge,
    RollPurpose.PARRY: _with_guard,
    RollPurpose.BLOCK: _with_guard,
    RollPurpose.ATTACK: blows.with_attack,
    RollPurpose.DAMAGE: blows.with_damage,
    RollPurpose.TOUGHNESS: blows.with_toughness,
    RollPurpose.CONCENTRATION: _with_concentration,
    RollPurpose.RUNNING: turns.with_run,
    RollPurpose.TASK: _with_task,
}


def is_over(fight: CombatSnapshot) -> bool:
    """Whether the round is."""
    return not (
        fight.combat.pending
        or order.unrolled(fight)
        or order.to_declare(fight)
        or order.to_act(fight)
    )


def _next_automatic_roll(fight: CombatSnapshot) -> DueRoll | None:
    """The first that is due and does not wait for real dice. Step 0 has none to wait for."""
    is_asked_for = any(each.real_dice for each in fight.combat.pending[:1])
    for need in needs(fight):
        if not ((is_asked_for or fight[need.character].real_dice) and need.step.dice):
            return need
    return None


def is_waiting(fight: CombatSnapshot) -> bool:
    """Whether what is under way needs a choice or real dice."""
    if blow := choice(fight):
        return blows.foregone(fight, blow) is None
    return _next_automatic_roll(fight) is None


def advance(fight: CombatSnapshot, dice_of: Callable[[int], Random]) -> CombatSnapshot:
    """A round follows by itself while two sides stand."""
    while True:
        blow = choice(fight)
        defence = blows.foregone(fight, blow) if blow else None
        if defence:
            fight = blows.defend(fight, defence)
        elif need := _next_automatic_roll(fight):
            fight = supply(fight, need, dice.roll(need.step.dice, dice_of(need.character)))
        elif is_over(fight) and not (fight.decided or ability_moments.stop_play(fight)):
            fight = rounds.next_round(fight)
        else:
            return fight


def attack_for_gmcs(fight: CombatSnapshot, dice_of: Callable[[int], Random]) -> CombatSnapshot:
    """Each makes one plain attack, until a player is needed or the round is over."""
    number = fight.combat.round
    while not fight.combat.pending and fight.combat.round == number:
        gmc = next(iter(order.to_act(fight)), None)
        if gmc is None or not gmc.sheet.is_gmc or ability_moments.stop_play(fight):
            break
        foes = [each for each in order.targets(fight, gmc) if order.is_foe(gmc, each)]
        weapon = turns.in_hand(fight, gmc)
        if turns.is_unloaded(fight, gmc.id, weapon):
            fight = turns.load(fight, gmc.id)
        elif foes and turns.attack_step(fight, gmc, foes[0], weapon).dice:
            fight = turns.attack(fight, gmc.id, foes[0].id)
        fight = advance(turns.finish(fight, gmc.id), dice_of)
    return fight
