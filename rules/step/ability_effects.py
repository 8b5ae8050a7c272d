"""The effects of a Step ability: their limits, their words, and those that need no roll."""

import re
from typing import assert_never

from rules import ability_cell
from rules.abilities import MAX_NAME, check_words
from rules.clock import HOUR
from rules.errors import RuleError
from rules.step.abilities import StepEffect, StepEffectKind
from rules.step.hazards import Source
from rules.step.sheet import DEAD, INCAPACITATED, MAX_RATING, Fate, StepCondition, StepSheet
from rules.step.tables import DamageType
from rules.step.tasks import StepTaskKind
from rules.wording import counted, signed

Kind = StepEffectKind

MAX_STEPS = 9
MAX_HOURS = 9_999
RANGES = {
    Kind.HEAL: (1, DEAD),
    Kind.WOUND: (1, INCAPACITATED),
    Kind.DAMAGE: (1, 999),
    Kind.DAMAGE_STEP: (1, 99),
    Kind.FIRE: (0, MAX_RATING),
    Kind.CONDITION: (-MAX_STEPS, MAX_STEPS),
    Kind.HORROR: (1, 99),
    Kind.PAIN: (1, 99),
}
NAMED = (Kind.CONDITION, Kind.END_CONDITION)
OF_A_TYPE = (Kind.DAMAGE, Kind.DAMAGE_STEP)
SOURCES = {Kind.DAMAGE: Source.AMOUNT, Kind.DAMAGE_STEP: Source.STEP, Kind.FIRE: Source.FIRE}
TESTS = {Kind.HORROR: StepTaskKind.HORROR, Kind.PAIN: StepTaskKind.PAIN}

_NUMBER = "([0-9]{1,4})"
_SPELLINGS = {
    Kind.HEAL: rf"(?:heals?|regains?) ?{_NUMBER}(?: ?wounds?)?",
    Kind.WOUND: rf"(?:takes? |suffers? )?{_NUMBER} ?wounds?",
    Kind.DAMAGE: rf"(?:takes? |suffers? )?{_NUMBER} ?damage",
    Kind.DAMAGE_STEP: rf"(?:takes? )?(?:damage (?:at )?)?step ?{_NUMBER}(?: damage)?",
    Kind.FIRE: rf"(?:a )?fire (?:of )?(?:size ?)?{_NUMBER}",
    Kind.HORROR: rf"(?:a )?horror(?: test)?(?: at| against)? ?{_NUMBER}",
    Kind.PAIN: rf"(?:a )?pain(?: test)?(?: at| against)? ?{_NUMBER}",
}


def check(effect: StepEffect) -> None:
    if effect.kind in RANGES:
        lowest, highest = RANGES[effect.kind]
        if not lowest <= effect.number <= highest:
            raise RuleError(f"Give a whole number from {lowest} to {highest}.", "number")
    if effect.kind in NAMED and not effect.name.strip():
        raise RuleError("Give the condition a name.", "name")
    if not 0 <= effect.hours <= MAX_HOURS:
        raise RuleError(f"A term is from 1 to {MAX_HOURS:,} hours.", "hours")
    if effect.hours and effect.for_the_scene:
        raise RuleError("A condition lasts for the scene or for some hours, and not both.", "hours")
    check_words(effect.name, MAX_NAME, "name")


def in_words(effect: StepEffect) -> str:
    words, notes = _parts(effect)
    return f"{words} ({', '.join(notes)})" if notes else words


def written(effect: StepEffect) -> str:
    """As a cell holds it."""
    return ability_cell.with_notes(*_parts(effect))


def _parts(effect: StepEffect) -> tuple[str, list[str]]:
    number = effect.number
    harm = [] if effect.harm is DamageType.BLOWS else [effect.harm.value]
    match effect.kind:
        case Kind.HEAL:
            return f"heals {counted(number, 'Wound')}", []
        case Kind.WOUND:
            return f"takes {counted(number, 'Wound')}", []
        case Kind.DAMAGE:
            return f"{number} damage", harm
        case Kind.DAMAGE_STEP:
            return f"Step {number} damage", harm
        case Kind.FIRE:
            return f"fire of Size {number}", []
        case Kind.CONDITION:
            steps = [f"{signed(number)} Step{'' if abs(number) == 1 else 's'}"] if number else []
            scene = ["this scene"] if effect.for_the_scene else []
            hours = [counted(effect.hours, "hour")] if effect.hours else []
            return f"gains {effect.name}", steps + scene + hours
        case Kind.END_CONDITION:
            return f"ends {effect.name}", []
        case Kind.HORROR:
            return f"Horror test at {number}", []
        case Kind.PAIN:
            return f"Pain test at {number}", []
        case _:
            assert_never(effect.kind)


def read(text: str) -> StepEffect:
    words, notes = ability_cell.name_and_notes(text)
    effect = _without_notes(words)
    for note in notes:
        effect = _noted(effect, note)
    check(effect)
    return effect


def _without_notes(words: str) -> StepEffect:
    for kind, verb in ((Kind.CONDITION, "gains?"), (Kind.END_CONDITION, "ends?")):
        if found := re.fullmatch(f"{verb} (.*)", words, re.IGNORECASE):
            return StepEffect(kind, name=found[1])
    plain = ability_cell.plain(words)
    for kind, spelling in _SPELLINGS.items():
        if found := re.fullmatch(spelling, plain):
            return StepEffect(kind, int(found[1]))
    said = ability_cell.quoted(words)
    if re.fullmatch(r"[+-] ?[0-9]+ ?wounds?", plain):
        raise RuleError(f"{said} could heal or hurt. Write heals 1 Wound, or takes 1 Wound.")
    raise RuleError(
        f"{said} is no effect. Write ones like heals 1 Wound; other: 8 damage; "
        "other: gains Dazed (-1 Step); other: Horror test at 7."
    )


def _noted(effect: StepEffect, note: str) -> StepEffect:
    plain = ability_cell.plain(note)
    said = ability_cell.quoted(note)
    if effect.kind in OF_A_TYPE:
        if plain not in list(DamageType):
            raise RuleError(f"{said} is no type of damage. Write blows, missiles, fire or other.")
        return effect.but(harm=DamageType(plain))
    if effect.kind is not Kind.CONDITION:
        raise RuleError(f"“{in_words(effect)}” takes nothing in brackets, such as {said}.")
    if plain in ("this scene", "for the scene", "scene"):
        return effect.but(for_the_scene=True)
    if found := re.fullmatch(rf"([+-]) ?{_NUMBER}(?: ?steps?)?", plain):
        return effect.but(number=int(found[1] + found[2]))
    if found := re.fullmatch(r"(?:for )?([1-9][0-9]{0,4}) ?(hour|day)s?", plain):
        return effect.but(hours=int(found[1]) * (24 if found[2] == "day" else 1))
    raise RuleError(f"For a condition write -1 Step, this scene or 2 hours, and not {said}.")


def can_touch(sheet: StepSheet, effect: StepEffect) -> bool:
    """Only healing does anything for the dead, so that a GMC who is killed outright can rise."""
    return not sheet.fate or (sheet.fate is Fate.DEAD and effect.kind is Kind.HEAL)


def wounds_after(sheet: StepSheet, effect: StepEffect) -> int:
    """As with a blow, only someone who is Incapacitated already dies of more Wounds."""
    if effect.kind is Kind.HEAL:
        return max(0, sheet.wounds - effect.number)
    most = DEAD if sheet.wounds >= INCAPACITATED else INCAPACITATED
    return min(most, sheet.wounds + effect.number)


def with_conditions(sheet: StepSheet, effect: StepEffect) -> StepSheet:
    if effect.kind is Kind.END_CONDITION:
        return sheet.without(effect.name)
    condition = StepCondition(effect.name, effect.number, effect.for_the_scene)
    if effect.hours:
        condition = condition.but(minutes=effect.hours * HOUR)
    return sheet.with_condition(condition)
