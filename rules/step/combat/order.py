"""Who declares when, who acts when, and what one more action costs."""

from typing import Literal

from rules.errors import RuleError
from rules.step import steps
from rules.step.combat.state import Combatant, CombatSnapshot, RollPurpose, sees
from rules.step.tables import Attribute
from rules.wording import counted

OpeningRoll = Literal[RollPurpose.SURPRISE, RollPurpose.REFLEXES]


def tiebreak(fight: CombatSnapshot, fighter: Combatant) -> int:
    """Reflexes, less gear, as they were at the roll: the order stands for the whole round."""
    sheet = fighter.sheet
    return fight.turn(fighter.id).tiebreak or (
        sheet.attributes[Attribute.REFLEXES]
        + steps.hindrance(sheet, fight.tables, Attribute.REFLEXES)
    )


def with_order_fixed(fight: CombatSnapshot) -> CombatSnapshot:
    for each in acting_order(fight):
        fight = fight.with_turn(each.id, tiebreak=tiebreak(fight, each))
    return fight


def acting_order(fight: CombatSnapshot) -> list[Combatant]:
    """Ties go to the higher Reflexes, then to PCs, then to cast order."""

    def rank(fighter: Combatant) -> tuple[int, int, bool]:
        return -fight.turn(fighter.id).total, -tiebreak(fight, fighter), fighter.sheet.is_gmc

    return sorted((each for each in fight.fighters if fight.turn(each.id).reflexes), key=rank)


def unrolled(fight: CombatSnapshot) -> list[tuple[Combatant, OpeningRoll]]:
    """Those who hold up the round. Surprise is settled before anyone's Reflexes."""
    able = [each for each in fight.fighters if not each.sheet.helpless]
    startled = [each for each in able if fight.turn(each.id).surprise]
    if startled:
        return [(each, RollPurpose.SURPRISE) for each in startled]
    return [(each, RollPurpose.REFLEXES) for each in able if fight.turn(each.id).due]


def _to_come(fight: CombatSnapshot) -> list[Combatant]:
    if unrolled(fight):
        return []
    return [
        each
        for each in acting_order(fight)
        if not (fight.turn(each.id).done or why_no_action(fight, each))
    ]


def to_declare(fight: CombatSnapshot) -> list[Combatant]:
    """From the lowest Reflexes to the highest."""
    if fight.combat.declared or not fight.combat.settings.declaring:
        return []
    return [each for each in reversed(_to_come(fight)) if not fight.turn(each.id).declaration]


def to_act(fight: CombatSnapshot) -> list[Combatant]:
    return [] if to_declare(fight) else _to_come(fight)


def why_no_action(fight: CombatSnapshot, fighter: Combatant, actions: int = 1) -> str:
    turn = fight.turn(fighter.id)
    most = fight.tables.options.most_actions
    if fighter.sheet.helpless:
        return "In no state to act"
    if turn.shocked:
        return "Shocked for this round"
    if turn.fallen:
        return "A fall took the rest of this round"
    if turn.dodge is not None:
        return "The Dodge took the rest of this round"
    if most and turn.actions + actions > most:
        return f"A round has at most {counted(most, 'action')}"
    return ""


def haste(fight: CombatSnapshot, fighter: Combatant) -> steps.Part:
    """Each action after the first costs a further Step."""
    return "Earlier actions", -fight.turn(fighter.id).actions


def spend(fight: CombatSnapshot, who: int, actions: int = 1) -> CombatSnapshot:
    if reason := why_no_action(fight, fight[who], actions):
        raise RuleError(f"{reason}.")
    return fight.with_turn(who, actions=fight.turn(who).actions + actions)


def targets(fight: CombatSnapshot, fighter: Combatant) -> list[Combatant]:
    """All whom the fighter could attack: standing foes first, and among them the likeliest."""
    stance = fight.stance(fighter.id)
    declared = stance.turn.declaration.target if stance.turn.declaration else None
    aimed_at = stance.aim.target if stance.aim else None
    taken = [fight.stance(each.id).target for each in fight.fighters if each.side is fighter.side]

    def rank(other: Combatant) -> tuple[bool | int, ...]:
        attackers = taken.count(other.id) if fighter.sheet.is_gmc else 0
        return (
            not is_foe(fighter, other),
            other.id != declared,
            other.id != aimed_at,
            other.id != stance.target,
            attackers,
        )

    seen = (each for each in fight.fighters if sees(fighter, each) and not each.sheet.fate)
    return sorted((each for each in seen if each.id != fighter.id), key=rank)


def is_foe(fighter: Combatant, other: Combatant) -> bool:
    return other.side is not fighter.side and not other.sheet.helpless
