"""The attacks and runs that a fighter is offered, each with its odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from rules.step import odds
from rules.step.combat import blows, order, turns
from rules.step.combat.state import Combatant, CombatSnapshot
from rules.step.steps import Step
from rules.step.tables import StepModifier, Weapon


@dataclass(frozen=True)
class AttackOption:
    """Someone whom the fighter could attack."""

    id: int
    name: str
    is_foe: bool
    step: Step
    difficulty: int | None
    chance: Fraction | None


@dataclass(frozen=True)
class RunOption:
    yards: int
    difficulty: int | None
    chance: Fraction | None
    why_not: str


def option_for(
    attacks: list[AttackOption], who: int | None, viewpoint: Viewpoint
) -> AttackOption | None:
    wanted = who and public_id(viewpoint, who)
    return next((each for each in attacks if each.id == wanted), None)


def attack_options(
    fight: CombatSnapshot,
    fighter: Combatant,
    weapon: Weapon,
    viewpoint: Viewpoint,
    modifiers: Sequence[StepModifier] = (),
) -> list[AttackOption]:
    known = fight.combat.settings.announced or viewpoint.is_gm

    def option(target: Combatant) -> AttackOption:
        step = turns.attack_step(fight, fighter, target, weapon, modifiers)
        harder = turns.harder_by(fight, target.id, modifiers, weapon)
        difficulty = blows.difficulty(fight, fighter, target, weapon, harder) if known else None
        return AttackOption(
            id=public_id(viewpoint, target.id),
            name=viewpoint.character(target.id),
            is_foe=order.is_foe(fighter, target),
            step=step,
            difficulty=difficulty,
            chance=odds.chance(step.dice, difficulty) if difficulty else None,
        )

    return [option(each) for each in order.targets(fight, fighter)]


def run_option(fight: CombatSnapshot, fighter: Combatant, moves: int, move: int) -> RunOption:
    """A run of `moves` times the fighter's Move."""
    task = turns.run_task(moves)
    step = task.step(fighter.sheet, fight.tables, order.haste(fight, fighter))
    why_not = turns.why_no_move(fight, fighter, moves)
    if not why_not and not step.dice:
        why_not = "Step 0"
    return RunOption(
        yards=moves * move, difficulty=task.against, chance=task.chance(step), why_not=why_not
    )
