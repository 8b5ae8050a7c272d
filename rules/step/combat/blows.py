"""An attack, from the defender's choice to the Wounds."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import UNSET

from rules.errors import RuleError
from rules.state import State
from rules.step import size, steps, wounds
from rules.step.combat import order, situation, turns
from rules.step.combat.events import Attacked, AttackResult, Defence, Defended, Harmed, Strayed
from rules.step.combat.state import (
    Combatant,
    CombatSnapshot,
    Guard,
    Miss,
    PendingAction,
    RollPurpose,
    sees,
)
from rules.step.dice import Throw
from rules.step.hazards import Hazard
from rules.step.rows import latest
from rules.step.steps import Step
from rules.step.tables import (
    AVERAGE,
    DESPERATE,
    EASY,
    HEROIC,
    MELEE,
    SHIELD,
    UNARMED,
    Style,
    Weapon,
)
from rules.step.tasks import StepTask, StepTaskKind


def is_aware(fight: CombatSnapshot, attacker: Combatant, target: Combatant) -> bool:
    stance = fight.stance(target.id)
    return sees(target, attacker) and not (
        stance.unaware or stance.turn.shocked or target.sheet.helpless
    )


def difficulty(
    fight: CombatSnapshot, attacker: Combatant, target: Combatant, weapon: Weapon, modifier: int = 0
) -> int:
    """A Dodge's total is the whole difficulty, whatever the cover."""
    stance = fight.stance(target.id)
    tables = fight.tables
    if stance.turn.dodge is not None:
        return stance.turn.dodge
    modifier += sum(each.difficulty for each in situation.on_target(fight, target.id, weapon))
    base = tables.difficulty(AVERAGE if is_aware(fight, attacker, target) else EASY)
    return max(1, base + modifier)


class DefenceOption(State, frozen=True):
    defence: Defence
    step: Step
    minimum: int = 0
    why_not: str = ""


def weapon_of(fight: CombatSnapshot, blow: PendingAction) -> Weapon:
    """As the tables now have it."""
    assert blow.weapon
    return latest(fight.tables.weapons, blow.weapon)


def _parties(fight: CombatSnapshot, blow: PendingAction) -> tuple[Combatant, Combatant, Weapon]:
    assert blow.target is not None
    return fight[blow.actor], fight[blow.target], weapon_of(fight, blow)


def _minimum(fight: CombatSnapshot, blow: PendingAction, defence: Defence) -> int:
    """What a defence must roll to stop a missile, however poor the attack."""
    _, target, weapon = _parties(fight, blow)
    if weapon.style is not Style.RANGED:
        return 0
    match defence:
        case Defence.DODGE | Defence.NONE:
            return 0
        case Defence.PARRY:
            return fight.tables.difficulty(HEROIC)
        case Defence.BLOCK:
            shield = target.sheet.equipped(fight.tables).shield
            return 0 if shield and shield.large else fight.tables.difficulty(DESPERATE)
        case _:
            assert_never(defence)


def options(fight: CombatSnapshot, blow: PendingAction) -> list[DefenceOption]:
    attacker, target, weapon = _parties(fight, blow)
    sheet = target.sheet.equipped(fight.tables)
    haste = order.haste(fight, target)
    barred = order.why_no_action(fight, target)
    if not barred and not is_aware(fight, attacker, target):
        barred = "Unaware"

    def option(defence: Defence, step: Step, lacking: str = "") -> DefenceOption:
        why_not = barred or lacking
        if not why_not and not step.dice:
            why_not = "Step 0"
        return DefenceOption(defence, step, _minimum(fight, blow, defence), why_not)

    def rolled(skill: str, *more: steps.Part) -> Step:
        return steps.step_for(sheet, fight.tables, skill, haste, *more)

    parries = []
    if any(each.style is Style.MELEE for each in sheet.weapons):
        parries.append(rolled(MELEE))
    if weapon.style is Style.UNARMED:
        parries.append(rolled(UNARMED))
    parry = max(parries, key=lambda step: step.number, default=rolled(MELEE))
    shield = sheet.shield
    block = rolled(SHIELD, (shield.name, shield.block)) if shield else rolled(SHIELD)
    return [
        option(Defence.DODGE, turns.dodge_step(fight, target)),
        option(Defence.PARRY, parry, "" if parries else "No weapon to parry with"),
        option(Defence.BLOCK, block, "" if shield else "No shield"),
    ]


def foregone(fight: CombatSnapshot, blow: PendingAction) -> Defence | None:
    """The defender's choice, if nobody need be asked for it."""
    available = [option for option in options(fight, blow) if not option.why_not]
    guard = fight.combat.settings.guard if fight[blow.roller].sheet.is_gmc else Guard.ASK
    match guard:
        case Guard.ASK:
            return None if available else Defence.NONE
        case Guard.ALWAYS:
            return best_guard(available)
        case Guard.NEVER:
            return Defence.NONE
        case _:
            assert_never(guard)


def best_guard(among: Iterable[DefenceOption]) -> Defence:
    """The better of a Parry and a Block, if either is open and needs no minimum."""
    guards = [
        option
        for option in among
        if option.defence is not Defence.DODGE and not (option.minimum or option.why_not)
    ]
    best = max(guards, key=lambda option: option.step.number, default=None)
    return best.defence if best else Defence.NONE


def defend(fight: CombatSnapshot, defence: Defence) -> CombatSnapshot:
    """The attack is not rolled until the defender has chosen."""
    waiting = fight.combat.pending[0]
    fight = fight.popped()
    who = waiting.roller
    blow = waiting.but(defence=defence, purpose=RollPurpose.ATTACK)
    if defence is Defence.NONE:
        return fight.pushed(blow)
    chosen = next(option for option in options(fight, blow) if option.defence is defence)
    if chosen.why_not:
        raise RuleError(f"{chosen.why_not}.")
    fight = fight.with_turn(who, only_defended=not fight.turn(who).has_begun)
    fight = turns.act(fight, who, chosen.step).told(Defended(who, defence))
    match defence:
        case Defence.DODGE:
            return fight.pushed(blow).pushed(PendingAction(RollPurpose.DODGE, who, chosen.step))
        case Defence.PARRY:
            return fight.pushed(blow.but(purpose=RollPurpose.PARRY, guard_step=chosen.step))
        case Defence.BLOCK:
            return fight.pushed(blow.but(purpose=RollPurpose.BLOCK, guard_step=chosen.step))
        case _:
            assert_never(defence)


def with_attack(fight: CombatSnapshot, blow: PendingAction, throw: Throw) -> CombatSnapshot:
    """A tie goes to the attacker."""
    attacker, target, weapon = _parties(fight, blow)
    needed = difficulty(fight, attacker, target, weapon, blow.modifier)
    guard = blow.guard
    minimum = _minimum(fight, blow, blow.defence)
    if not throw.meets(needed):
        result = AttackResult.MISSED
    elif guard and guard.contested > throw.total and guard.contested >= minimum:
        result = AttackResult.STOPPED
    else:
        result = AttackResult.HIT
    announced = fight.combat.settings.announced
    fight = fight.told(
        Attacked(
            attacker.id,
            target.id,
            weapon.name,
            throw,
            needed,
            announced,
            blow.defence,
            guard,
            minimum,
            result,
        )
    )
    if result is AttackResult.MISSED:
        miss = Miss(attacker.id, target.id, weapon, fight.combat.round, blow.serial)
        return fight.with_combat(missed=miss)
    fight = fight.with_combat(missed=UNSET)
    return (
        fight.pushed(blow.but(purpose=RollPurpose.DAMAGE)) if result is AttackResult.HIT else fight
    )


def bystanders(fight: CombatSnapshot) -> list[Combatant]:
    """Whom the last attack could hit, if it missed. It may have been the last of its round."""
    miss = fight.combat.missed
    if not miss or miss.round < fight.combat.round - 1:
        return []
    attacker = fight.get(miss.attacker)
    if attacker is None or attacker.sheet.helpless:
        return []
    others = (each for each in fight.fighters if each.id not in (miss.attacker, miss.target))
    return [each for each in others if not each.sheet.fate]


def stray(fight: CombatSnapshot, victim: int) -> CombatSnapshot:
    """The GM rules that the miss hits someone else, who has no defence."""
    miss = fight.combat.missed
    if not miss or victim not in [each.id for each in bystanders(fight)]:
        raise RuleError("That miss cannot hit them.", "target")
    blow = PendingAction(RollPurpose.DAMAGE, miss.attacker, target=victim, weapon=miss.weapon)
    event = Strayed(miss.attacker, victim, weapon_of(fight, blow).name)
    return fight.with_combat(missed=UNSET).told(event).pushed(blow)


def damage_step(fight: CombatSnapshot, blow: PendingAction) -> Step:
    attacker, target, weapon = _parties(fight, blow)
    by_size = 0
    if fight.tables.options.size_changes_damage:
        by_size = -size.to_hit(attacker.sheet.size, target.sheet.size)
    return steps.damage(attacker.sheet, fight.tables, weapon, ("Size", by_size))


def with_damage(fight: CombatSnapshot, blow: PendingAction, throw: Throw) -> CombatSnapshot:
    weapon = weapon_of(fight, blow)
    hazard = Hazard(weapon.name, throw.total, weapon.harm)
    return fight.pushed(blow.but(purpose=RollPurpose.TOUGHNESS, damage=throw, hazard=hazard))


def with_toughness(fight: CombatSnapshot, blow: PendingAction, throw: Throw) -> CombatSnapshot:
    assert blow.hazard
    who = blow.roller
    sheet = fight[who].sheet
    armed = not (blow.weapon and weapon_of(fight, blow).style is Style.UNARMED)
    injury = wounds.injury(sheet, fight.tables, blow.hazard.damage, throw, armed)
    sheet = wounds.at_level(sheet, injury.after)
    fight = fight.with_sheet(who, sheet).told(
        Harmed(who, sheet.is_gmc, blow.hazard.name, blow.damage, injury, by=blow.actor)
    )
    if injury.wounds and fight.stance(who).aim and not sheet.helpless:
        task = StepTask(StepTaskKind.CONCENTRATION, difficulty=max(1, injury.margin))
        return fight.pushed(
            PendingAction(RollPurpose.CONCENTRATION, who, task.step(sheet, fight.tables), task=task)
        )
    return fight.tidied()


def endanger(fight: CombatSnapshot, who: int, hazard: Hazard, real: bool = False) -> CombatSnapshot:
    roll = PendingAction(
        RollPurpose.TOUGHNESS, fight[who].id, hazard=hazard, real_dice=real or UNSET
    )
    return fight.pushed(roll, last=True).tidied()
