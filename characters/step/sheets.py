"""A Step sheet laid out for its player or the GM."""

from dataclasses import dataclass
from typing import Any

from rules.step import steps, wounds
from rules.step.dice import notation
from rules.step.sheet import DEAD, INCAPACITATED, STUNNED, StepCondition, StepSheet
from rules.step.steps import Step
from rules.step.tables import DODGE, Armor, Attribute, DamageType, Shield, Style, Tables, Weapon
from rules.wording import counted, listed, signed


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


def in_steps(number: int) -> str:
    return f"{signed(number)} Step{'s' * (abs(number) != 1)}"


def effect(number: int, tables: Tables) -> str:
    level = tables.wounds[number - 1]
    if number >= INCAPACITATED:
        return "" if number == DEAD else "Cannot act"
    parts = [in_steps(level.steps) if level.steps else "", "half Move" * level.half_move]
    return ", ".join(filter(None, parts)) + " through next round" * (
        number == STUNNED and bool(level.steps)
    )


def track(sheet: StepSheet | None, tables: Tables) -> list[WoundBox]:
    return [
        WoundBox(number, level.name, effect(number, tables), bool(sheet and number <= sheet.wounds))
        for number, level in enumerate(tables.wounds, 1)
    ]


def wound_summary(sheet: StepSheet, tables: Tables) -> str:
    """What her Wounds do now, and what mends them."""
    if sheet.wounds in (0, DEAD):
        return ""
    now = effect(sheet.wounds, tables) if sheet.wounds > STUNNED or sheet.reeling else ""
    days = wounds.days_to_go(sheet, tables)
    cure = f"{counted(days, 'day')} of rest" if days else "the end of a scene"
    return f"{now or 'No penalty now'}. It drops a level after {cure}."


def traits(sheet: StepSheet, tables: Tables) -> list[tuple[TraitLine, list[TraitLine]]]:
    """Each Attribute, with its Skills."""

    def line(name: str, rating: int) -> TraitLine:
        return TraitLine(name, rating, steps.step_for(sheet, tables, name))

    skills = sheet.every_skill(tables)
    return [
        (
            line(attribute.label, sheet.attributes[attribute]),
            [line(s.name, sheet.rating(s.name)) for s in skills if s.attribute is attribute],
        )
        for attribute in Attribute
    ]


def described(thing: Weapon | Armor | Shield | StepCondition) -> str:
    if isinstance(thing, StepCondition):
        parts = [
            in_steps(thing.steps) if thing.steps else "",
            "burns each round" * bool(thing.fire),
        ]
        return ", ".join(filter(None, [*parts, "for this scene" * thing.for_the_scene]))
    if isinstance(thing, Weapon):
        damage = f"damage Step {thing.steps}" if thing.flat else f"damage {signed(thing.steps)}"
        parts = [
            damage,
            "ranged" * (thing.style is Style.RANGED),
            "an action to load" * thing.loads,
        ]
        return ", ".join(filter(None, parts))
    if isinstance(thing, Armor):
        against = listed(harm for harm in DamageType if thing.stops(harm)) or "nothing"
        parts = [f"Toughness {signed(thing.toughness)} against {against}"]
    else:
        parts = [f"Block {signed(thing.block)}", "no minimum against missiles" * thing.large]
    hinders = (("Reflexes", thing.reflexes), ("Coordination", thing.coordination))
    return ", ".join(filter(None, [*parts, *(f"{name} {signed(n)}" for name, n in hinders if n)]))


def figures(sheet: StepSheet, tables: Tables) -> list[tuple[str, str]]:
    """What she rolls in a fight."""
    found = [(name, str(steps.step_for(sheet, tables, name))) for name in ("Reflexes", DODGE)]
    found.append(("Toughness", str(steps.toughness(sheet, tables, DamageType.BLOWS))))
    for weapon in sheet.arms(tables):
        hit, harm = (
            steps.step_for(sheet, tables, weapon.style.skill),
            steps.damage(sheet, tables, weapon),
        )
        found.append(
            (weapon.name, f"{hit.notation or 'Step 0'} to hit, {harm.notation or 0} damage")
        )
    return found


def layout(sheet: StepSheet, tables: Tables) -> dict[str, Any]:
    worn = sheet.equipped(tables)
    return {
        "sheet": sheet,
        "track": track(sheet, tables),
        "outlook": wound_summary(sheet, tables),
        "traits": traits(sheet, tables),
        "figures": figures(sheet, tables),
        "move": wounds.move(sheet, tables),
        "gear": [(e.name, described(e)) for e in (*worn.weapons, worn.armor, worn.shield) if e],
        "conditions": conditions(sheet),
    }


def conditions(sheet: StepSheet) -> list[tuple[str, str]]:
    return [(each.name, described(each)) for each in sheet.conditions]


def attribute_line(sheet: StepSheet) -> str:
    return " · ".join(f"{each.label} {sheet.attributes[each]}" for each in Attribute)


def skill_line(sheet: StepSheet, most: int | None = None) -> str:
    best = sorted(sheet.skills, key=lambda each: -each.rating)[:most]
    return " · ".join(f"{each.name} {each.rating}" for each in best)


def gear_line(sheet: StepSheet) -> str:
    return ", ".join(e.name for e in (*sheet.weapons, sheet.armor, sheet.shield) if e) or "Unarmed"


def kit(sheet: StepSheet) -> str:
    return f"{gear_line(sheet)} · Size {sheet.size} · Move {sheet.move}"


def ladder(tables: Tables) -> list[str]:
    return [notation(each.dice) for each in tables.ladder]
