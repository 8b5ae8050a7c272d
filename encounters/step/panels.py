"""What one fighter is asked for now: a defence, a roll, a declaration or her next action."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from campaigns.history.viewpoint import Viewpoint
from encounters.step import narration
from encounters.step.actions import moment
from encounters.step.forms import TYPED
from rules.step import odds, steps, wounds
from rules.step.combat import blows, flow, order, turns
from rules.step.combat.events import ActionKind
from rules.step.combat.state import Combatant, CombatSnapshot
from rules.step.steps import Step
from rules.step.tables import Attribute, StepModifier, Weapon, find

MOST_MARKS = 6
MOST_MOVES = 4  # that get a button; further can be typed


@dataclass(frozen=True)
class AttackOption:
    """Someone whom she could attack."""

    id: int
    name: str
    is_foe: bool
    step: Step
    difficulty: int | None
    chance: Fraction | None


def panel(
    fight: CombatSnapshot,
    who: int,
    reader: Viewpoint,
    weapon: str = "",
    modifiers: Sequence[StepModifier] = (),
) -> dict[str, Any] | None:
    fighter = fight[who]
    about = {"id": who, "name": reader.character(who), "seen": moment(fight, who)}
    if blow := flow.choice(fight):
        assert blow.weapon
        options = {"options": blows.options(fight, blow), "aiming": fight.stance(who).aim}
        attack = {"attacker": reader.character(blow.actor), "weapon": blow.weapon.name}
        return (
            about
            | options
            | attack
            | {"template": "encounters/step/defend.html", "seen": blow.serial}
            if blow.roller == who
            else None
        )
    if needs := flow.needs(fight):
        need = next((each for each in needs if each.character == who), None)
        return (
            about
            | {
                "template": "encounters/step/roll.html",
                "seen": need.key,
                "need": need,
            }
            if need
            else None
        )
    if fighter in order.to_declare(fight)[:1]:
        marks = _marks(fight, fighter, turns.in_hand(fight, fighter), reader)
        return about | {"template": "encounters/step/declare.html", **_split(marks)}
    if fighter in order.to_act(fight)[:1]:
        return (
            about
            | {"template": "encounters/step/turn.html"}
            | _turn(fight, fighter, turns.in_hand(fight, fighter, weapon), reader, modifiers)
        )
    return None


def _marks(
    fight: CombatSnapshot,
    fighter: Combatant,
    weapon: Weapon,
    reader: Viewpoint,
    modifiers: Sequence[StepModifier] = (),
) -> list[AttackOption]:
    def mark(target: Combatant) -> AttackOption:
        step = turns.attack_step(fight, fighter, target, weapon, modifiers)
        harder = turns.harder_by(fight, target.id, modifiers)
        known = fight.combat.settings.announced or reader.is_gm
        difficulty = blows.difficulty(fight, fighter, target, weapon, harder) if known else None
        chance = odds.chance(step.dice, difficulty) if difficulty else None
        return AttackOption(
            target.id,
            reader.character(target.id),
            order.is_foe(fighter, target),
            step,
            difficulty,
            chance,
        )

    return [mark(each) for each in order.targets(fight, fighter)]


def _split(marks: list[AttackOption]) -> dict[str, list[AttackOption]]:
    """The likeliest foes get a button in plain view."""
    near = [each for each in marks if each.is_foe][:MOST_MARKS]
    return {"marks": near, "others": [each for each in marks if each not in near]}


def _turn(
    fight: CombatSnapshot,
    fighter: Combatant,
    weapon: Weapon,
    reader: Viewpoint,
    modifiers: Sequence[StepModifier],
) -> dict[str, Any]:
    sheet, tables, turn = fighter.sheet, fight.tables, fight.turn(fighter.id)
    usual, runs = wounds.move(sheet, tables), []
    for moves in range(2, MOST_MOVES + 1):
        task = turns.run_task(moves)
        step = task.step(sheet, tables, order.haste(fight, fighter))
        barred = turns.why_no_move(fight, fighter, moves) or ("" if step.dice else "Step 0")
        runs.append((moves * usual, task.against, task.chance(step), barred))
    stance = fight.stance(fighter.id)
    said, marks = turn.declaration, _marks(fight, fighter, weapon, reader, modifiers)
    return {
        "actions": turn.actions,
        "declared": narration.declared(said, reader) if said else "",
        "leads": "" if turn.actions else said.deed if said else ActionKind.ATTACK,
        "text": said.text if said and not turn.actions else "",
        "ticked": [each.name for each in modifiers if each.name != TYPED],
        "typed": find(modifiers, TYPED),
        "last": sheet.is_gmc if stance.stops is None else stance.stops,
        "weapon": weapon,
        "arms": sheet.arms(tables),
        "unloaded": turns.is_unloaded(fight, fighter.id, weapon),
        "damage": steps.damage(sheet, tables, weapon),
        **_split(marks),
        "first": next(iter(marks), None),
        "aim": stance.aim,
        "dodge": turns.dodge_step(fight, fighter),
        "move": usual,
        "no_move": turns.why_no_move(fight, fighter, 1),
        "runs": runs,
        "traits": [
            *(each.label for each in Attribute),
            *(s.name for s in sheet.every_skill(tables)),
        ],
    }
