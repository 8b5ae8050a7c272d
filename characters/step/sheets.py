"""A Step sheet laid out for its player or the GM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from campaigns.web.context import Context
from rules.clock import DAY, duration
from rules.step import steps, wounds
from rules.step.dice import notation
from rules.step.sheet import DEAD, INCAPACITATED, STUNNED, StepCondition, StepSheet
from rules.step.steps import Step
from rules.step.tables import DODGE, Armor, Attribute, DamageType, Shield, Style, Tables, Weapon
from rules.wording import listed, signed


@dataclass(frozen=True)
class TraitLine:
    name: str
    rating: int
    step: Step


@dataclass(frozen=True)
class WoundBox:
    """One level of the wound track."""

    number: int
    name: str
    effect: str
    reached: bool


@dataclass(frozen=True)
class SheetLayout(Context):
    sheet: StepSheet
    track: list[WoundBox]
    wound_summary: str
    traits: list[tuple[TraitLine, list[TraitLine]]]
    figures: list[tuple[str, str]]  # each roll of a fight, and its dice
    move: int
    gear: list[tuple[str, str]]  # each thing's name, and what it does
    conditions: list[tuple[str, str]]


def in_steps(number: int) -> str:
    unit = "Step" if abs(number) == 1 else "Steps"
    return f"{signed(number)} {unit}"


def effect(number: int, tables: Tables) -> str:
    """What a level of the wound track does."""
    if number == DEAD:
        return ""
    if number >= INCAPACITATED:
        return "Cannot act"
    level = tables.wounds[number - 1]
    parts = []
    if level.steps:
        parts.append(in_steps(level.steps))
    if level.half_move:
        parts.append("half Move")
    text = ", ".join(parts)
    return f"{text} through next round" if number == STUNNED and level.steps else text


def track(sheet: StepSheet | None, tables: Tables) -> list[WoundBox]:
    return [
        WoundBox(
            number=number,
            name=level.name,
            effect=effect(number, tables),
            reached=sheet is not None and number <= sheet.wounds,
        )
        for number, level in enumerate(tables.wounds, 1)
    ]


def wound_summary(sheet: StepSheet, tables: Tables) -> str:
    """What the character's Wounds do now, and what mends them."""
    if sheet.wounds in (0, DEAD):
        return ""
    now = effect(sheet.wounds, tables) if sheet.wounds > STUNNED or sheet.reeling else ""
    days = wounds.days_to_go(sheet, tables)
    cure = (
        f"{duration(days * DAY - sheet.rested_minutes)} of rest" if days else "the end of a scene"
    )
    return f"{now or 'No penalty now'}. It drops a level after {cure}."


def traits(sheet: StepSheet, tables: Tables) -> list[tuple[TraitLine, list[TraitLine]]]:
    """Each Attribute, with its Skills."""

    def line(name: str, rating: int) -> TraitLine:
        return TraitLine(name, rating, steps.step_for(sheet, tables, name))

    skills = sheet.every_skill(tables)
    groups = []
    for attribute in Attribute:
        names = [skill.name for skill in skills if skill.attribute is attribute]
        heading = line(attribute.label, sheet.attributes[attribute])
        groups.append((heading, [line(name, sheet.rating(name)) for name in names]))
    return groups


def described(thing: Weapon | Armor | Shield | StepCondition) -> str:
    match thing:
        case StepCondition():
            parts = _condition_effects(thing)
        case Weapon():
            parts = _weapon_effects(thing)
        case Armor():
            parts = _armor_effects(thing)
        case Shield():
            parts = _shield_effects(thing)
        case _:
            assert_never(thing)
    return ", ".join(parts)


def _condition_effects(condition: StepCondition) -> Iterator[str]:
    if condition.steps:
        yield in_steps(condition.steps)
    if condition.fire:
        yield "burns each round"
    if condition.for_the_scene:
        yield "for this scene"
    if condition.minutes:
        yield f"for {duration(condition.minutes)}"


def _weapon_effects(weapon: Weapon) -> Iterator[str]:
    yield f"damage Step {weapon.steps}" if weapon.flat else f"damage {signed(weapon.steps)}"
    if weapon.style is Style.RANGED:
        yield "ranged"
    if weapon.loads:
        yield "an action to load"


def _armor_effects(armor: Armor) -> Iterator[str]:
    against = listed(each for each in DamageType if armor.stops(each)) or "nothing"
    yield f"Toughness {signed(armor.toughness)} against {against}"
    yield from _hindrances(armor)


def _shield_effects(shield: Shield) -> Iterator[str]:
    yield f"Block {signed(shield.block)}"
    if shield.large:
        yield "no minimum against missiles"
    yield from _hindrances(shield)


def _hindrances(thing: Armor | Shield) -> Iterator[str]:
    if thing.reflexes:
        yield f"Reflexes {signed(thing.reflexes)}"
    if thing.coordination:
        yield f"Coordination {signed(thing.coordination)}"


def figures(sheet: StepSheet, tables: Tables) -> list[tuple[str, str]]:
    """What the character rolls in a fight."""
    return [
        ("Reflexes", str(steps.step_for(sheet, tables, Attribute.REFLEXES.label))),
        (DODGE, str(steps.step_for(sheet, tables, DODGE))),
        ("Toughness", str(steps.toughness(sheet, tables, DamageType.BLOWS))),
        *weapon_figures(sheet, tables),
    ]


def weapon_figures(sheet: StepSheet, tables: Tables) -> list[tuple[str, str]]:
    found = []
    for weapon in sheet.arms(tables):
        to_hit = steps.step_for(sheet, tables, weapon.style.skill).notation or "Step 0"
        damage = steps.damage(sheet, tables, weapon).notation or "0"
        found.append((weapon.name, f"{to_hit} to hit, {damage} damage"))
    return found


def layout(sheet: StepSheet, tables: Tables) -> SheetLayout:
    return SheetLayout(
        sheet=sheet,
        track=track(sheet, tables),
        wound_summary=wound_summary(sheet, tables),
        traits=traits(sheet, tables),
        figures=figures(sheet, tables),
        move=wounds.move(sheet, tables),
        gear=[(each.name, described(each)) for each in _gear(sheet.equipped(tables))],
        conditions=conditions(sheet),
    )


def _gear(sheet: StepSheet) -> list[Weapon | Armor | Shield]:
    return [each for each in (*sheet.weapons, sheet.armor, sheet.shield) if each]


def conditions(sheet: StepSheet) -> list[tuple[str, str]]:
    return [(each.name, described(each)) for each in sheet.conditions]


def attribute_line(sheet: StepSheet) -> str:
    return " · ".join(f"{each.label} {sheet.attributes[each]}" for each in Attribute)


def skill_line(sheet: StepSheet, most: int | None = None) -> str:
    best = sorted(sheet.skills, key=lambda each: -each.rating)[:most]
    return " · ".join(f"{each.name} {each.rating}" for each in best)


def gear_line(sheet: StepSheet) -> str:
    return ", ".join(each.name for each in _gear(sheet)) or "Unarmed"


def kit(sheet: StepSheet) -> str:
    return f"{gear_line(sheet)} · Size {sheet.size} · Move {sheet.move}"


def ladder(tables: Tables) -> list[str]:
    return [notation(each.dice) for each in tables.ladder]
