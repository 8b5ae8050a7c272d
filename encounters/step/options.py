"""The weapons, attacks, runs and defences that a fighter is offered, each with its odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order, public_id
from characters.step.cards import Card
from rules.sides import Side
from rules.step import odds, steps
from rules.step.combat import blows, order, prospects, situation, turns
from rules.step.combat.events import Defence
from rules.step.combat.state import Combatant, CombatSnapshot, PendingAction
from rules.step.steps import Step
from rules.step.tables import StepModifier, Weapon

NOTABLE = Fraction(1, 20)  # a smaller chance of a fall or a death is not pointed out

Cards = Mapping[int, Card]  # by each fighter's true id


@dataclass(frozen=True)
class Outlook:
    """What an attack would do to a target who does not defend."""

    wounds: int  # likely, if it hits
    hurts: float  # the chance of any Wound, if it hits
    falls: float | None
    dies: float | None


@dataclass(frozen=True)
class AttackOption:
    """Someone whom the fighter could attack."""

    id: int
    name: str
    is_foe: bool
    step: Step
    difficulty: int | None
    chance: Fraction | None
    card: Card | None = None
    side: Side = Side.FOES
    outlook: Outlook | None = None  # for the GM, since it tells of the target's Toughness


@dataclass(frozen=True)
class WeaponOption:
    name: str
    to_hit: Step
    damage: Step
    unloaded: bool


@dataclass(frozen=True)
class RunOption:
    yards: int
    step: Step
    difficulty: int | None
    chance: Fraction | None
    why_not: str


@dataclass(frozen=True)
class DefenceChoice:
    defence: Defence
    step: Step
    minimum: int
    why_not: str
    safe: Fraction | None  # the chance of not being hit, if the viewer may know it


def option_for(
    attacks: list[AttackOption], who: int | None, viewpoint: Viewpoint
) -> AttackOption | None:
    wanted = who and public_id(viewpoint, who)
    return next((each for each in attacks if each.id == wanted), None)


def knows_difficulties(fight: CombatSnapshot, viewpoint: Viewpoint) -> bool:
    return fight.combat.settings.announced or viewpoint.is_gm


def attack_options(
    fight: CombatSnapshot,
    fighter: Combatant,
    weapon: Weapon,
    viewpoint: Viewpoint,
    modifiers: Sequence[StepModifier] = (),
    cards: Cards | None = None,
) -> list[AttackOption]:
    cast = fight.but(fighters=tuple(in_public_order(viewpoint, fight.fighters)))
    return [
        attack_option(fight, fighter, target, weapon, viewpoint, modifiers, cards)
        for target in order.targets(fight if viewpoint.is_gm else cast, fighter)
    ]


def attack_option(
    fight: CombatSnapshot,
    fighter: Combatant,
    target: Combatant,
    weapon: Weapon,
    viewpoint: Viewpoint,
    modifiers: Sequence[StepModifier] = (),
    cards: Cards | None = None,
) -> AttackOption:
    step = turns.attack_step(fight, fighter, target, weapon, modifiers)
    difficulty = chance = outlook = None
    if knows_difficulties(fight, viewpoint):
        harder = turns.harder_by(fight, target.id, modifiers, weapon)
        difficulty = blows.difficulty(fight, fighter, target, weapon, harder)
        chance = odds.chance(step.dice, difficulty)
    if chance and viewpoint.is_gm:
        outlook = _outlook(chance, prospects.harm(fight, fighter, target, weapon), target)
    return AttackOption(
        id=public_id(viewpoint, target.id),
        name=viewpoint.character(target.id),
        is_foe=order.is_foe(fighter, target),
        step=step,
        difficulty=difficulty,
        chance=chance,
        card=cards[target.id] if cards else None,
        side=target.side,
        outlook=outlook,
    )


def _outlook(hits: Fraction, harm: prospects.Harm, target: Combatant) -> Outlook:
    falls = hits * harm.fells
    dies = hits * harm.kills
    return Outlook(
        wounds=harm.wounds,
        hurts=float(harm.hurts),
        falls=float(falls) if falls >= NOTABLE and not target.sheet.helpless else None,
        dies=float(dies) if dies >= NOTABLE else None,
    )


def weapon_option(fight: CombatSnapshot, fighter: Combatant, weapon: Weapon) -> WeaponOption:
    """Its dice before anything that depends on the target."""
    pairing = situation.paired(fight, fighter)
    skill = pairing.skill.name if pairing.skill else weapon.style.skill
    haste = order.haste(fight, fighter)
    return WeaponOption(
        name=weapon.name,
        to_hit=steps.step_for(
            fighter.sheet, fight.tables, skill, haste, attribute=pairing.attribute
        ),
        damage=steps.damage(fighter.sheet, fight.tables, weapon),
        unloaded=turns.is_unloaded(fight, fighter.id, weapon),
    )


def run_option(fight: CombatSnapshot, fighter: Combatant, moves: int, move: int) -> RunOption:
    """A run of `moves` times the fighter's Move."""
    task = turns.run_task(moves)
    step = task.step(fighter.sheet, fight.tables, order.haste(fight, fighter))
    why_not = turns.why_no_move(fight, fighter, moves)
    if not why_not and not step.dice:
        why_not = "Step 0"
    return RunOption(moves * move, step, task.against, task.chance(step), why_not)


def defence_choices(fight: CombatSnapshot, blow: PendingAction, known: bool) -> list[DefenceChoice]:
    return [
        DefenceChoice(
            defence=each.defence,
            step=each.step,
            minimum=each.minimum,
            why_not=each.why_not,
            safe=1 - prospects.chance_of_a_hit(fight, blow, each) if known else None,
        )
        for each in blows.options(fight, blow)
    ]
