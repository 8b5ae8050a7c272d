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
    return [
        ComingTurn(
            board.rows[each.id], _attack(fight, each, viewpoint) if place < MOST_FORESEEN else None
        )
        for place, each in enumerate(coming)
    ]


def _attack(fight: CombatSnapshot, fighter: Combatant, viewpoint: Viewpoint) -> ComingAttack | None:
    intended = turns.intended(fight, fighter)
    is_likely = intended is None and fighter.is_gmc
    if intended is not ActionKind.ATTACK and not is_likely:
        return None
    weapon = turns.offered_weapon(fight, fighter)
    target = next(iter(order.targets(fight, fighter)), None)
    if not (target and order.is_foe(fighter, target)) or turns.is_unloaded(
        fight, fighter.id, weapon
    ):
        return None
    option = attack_option(fight, fighter, target, weapon, viewpoint)
    roll = f"{option.step.notation} against {option.difficulty}"
    return ComingAttack(option.name, roll, float(option.chance or 0), option.outlook)
