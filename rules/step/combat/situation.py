"""What bears on an attack from outside it: cover, a moving target, and the GM's choice of roll."""

from msgspec import UNSET

from rules.errors import RuleError
from rules.step.combat.state import Combatant, CombatSnapshot, Pairing
from rules.step.rows import original
from rules.step.tables import MOVING, Attribute, StepModifier, Style, Weapon, find, required


def is_moving(fight: CombatSnapshot, who: int) -> bool:
    """Quickly: from a full Move or more until the end of the fighter's next turn."""
    stance = fight.stance(who)
    now = fight.combat.round
    lately = stance.moved == now or (stance.moved == now - 1 and not stance.turn.done)
    return lately and not stance.slowly


def on_target(fight: CombatSnapshot, target: int, weapon: Weapon | None) -> list[StepModifier]:
    """The modifiers on any attack with that weapon on that target."""
    moving = required(fight.tables.modifiers, MOVING)
    cover = fight.cover(target)
    modifiers = [each for each in cover if each != moving]
    if weapon and weapon.style is Style.RANGED and (moving in cover or is_moving(fight, target)):
        modifiers.append(moving)
    return modifiers


def paired(fight: CombatSnapshot, fighter: Combatant) -> Pairing:
    """What the GM has chosen for the fighter's next attack, less a Skill that is gone."""
    pairing = fight.stance(fighter.id).pairing or Pairing()
    if pairing.skill is None:
        return pairing
    return pairing.but(skill=original(fighter.sheet.every_skill(fight.tables), pairing.skill))


def pair(
    fight: CombatSnapshot, who: int, attribute: Attribute | None, skill: str, lasting: bool
) -> CombatSnapshot:
    chosen = find(fight[who].sheet.every_skill(fight.tables), skill)
    if skill and not chosen:
        raise RuleError(f"There is no Skill called “{skill[:40]}”.", "trait")
    pairing = Pairing(attribute, chosen, lasting)
    return fight.with_stance(who, pairing=UNSET if pairing == Pairing() else pairing)
