"""The turns that are still to come in a round, and what each would do, for the GM."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from encounters.step.board import Board, FighterRow
from encounters.step.options import Outlook, attack_option
from rules.step.combat import order, turns
from rules.step.combat.events import ActionKind
from rules.step.combat.state import Combatant, CombatSnapshot

MOST_FORESEEN = 12


@dataclass(frozen=True)
class ComingAttack:
    target: str
    roll: str  # "d8 against 4"
    chance: float
    outlook: Outlook | None


@dataclass(frozen=True)
class ComingTurn:
    row: FighterRow
    attack: ComingAttack | None  # that is declared or, with no declaration, is likeliest for a GMC


def coming_turns(fight: CombatSnapshot, board: Board, viewpoint: Viewpoint) -> list[ComingTurn]:
    coming = [
        each
        for each in order.acting_order(fight)
        if not (fight.turn(each.id).done or order.why_no_action(fight, each))
    ]
    # Each GMC picks whoever has the fewest attackers, so they pick in the order that they will.
    targets = {}
    for fighter in reversed(coming) if board.declaring else coming:
        if target := _target(fight, fighter):
            targets[fighter.id] = target
            fight = fight.with_stance(fighter.id, target=target.id)
    attacks = {
        each.id: _attack(fight, each, targets[each.id], viewpoint)
        for each in coming[:MOST_FORESEEN]
        if each.id in targets
    }
    return [ComingTurn(board.rows[each.id], attacks.get(each.id)) for each in coming]


def _target(fight: CombatSnapshot, fighter: Combatant) -> Combatant | None:
    intended = turns.intended(fight, fighter)
    is_likely = intended is None and fighter.is_gmc
    if intended is not ActionKind.ATTACK and not is_likely:
        return None
    if turns.is_unloaded(fight, fighter.id, turns.offered_weapon(fight, fighter)):
        return None
    target = next(iter(order.targets(fight, fighter)), None)
    return target if target and order.is_foe(fighter, target) else None


def _attack(
    fight: CombatSnapshot, fighter: Combatant, target: Combatant, viewpoint: Viewpoint
) -> ComingAttack:
    weapon = turns.offered_weapon(fight, fighter)
    option = attack_option(fight, fighter, target, weapon, viewpoint)
    roll = f"{option.step.notation} against {option.difficulty}"
    return ComingAttack(option.name, roll, float(option.chance or 0), option.outlook)
