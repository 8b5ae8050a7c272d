"""Language, and the Composure rolls that it allows."""

from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.effects import GainCondition
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks.base import (
    Circumstances,
    OutcomeContext,
    OutcomeParts,
    Preparation,
    Task,
    TaskChoice,
    TaskOption,
    education,
    hard_then_soon,
    says,
)

TONGUE = TaskChoice("tongue", "Spoken in", (TaskOption("", "Your own tongue"),))


def _languages(sheet: Pc) -> list[str]:
    return [each.subject for each in sheet.categories if each.field is CategoryKind.LANGUAGE]


def _is_fluent(sheet: Pc, tongue: str) -> bool:
    fluent = Condition(ConditionKind.FLUENT, subject=tongue)
    return any(map(fluent.is_like, sheet.conditions))


def _yet_to_roll_first(sheet: Pc) -> list[str]:
    return sorted(_languages(sheet), key=lambda tongue: _is_fluent(sheet, tongue))


def _tongue_choice(tongues: list[str], *first: TaskOption) -> tuple[TaskChoice, ...]:
    options = tuple(TaskOption(tongue, tongue) for tongue in tongues if tongue)
    return (TaskChoice(TONGUE.name, TONGUE.label, (*first, *options)),) if options else ()


def spoken_in(now: Circumstances) -> tuple[TaskChoice, ...]:
    """For a Composure roll: someone with no Language is not asked."""
    return _tongue_choice(_languages(now.sheet), *TONGUE.options)


def needs_fluency(now: Circumstances) -> Preparation:
    tongue = now.choices.get(TONGUE.name)
    if tongue and not _is_fluent(now.sheet, tongue):
        return Preparation(
            why_not=f"You have only the basics of {tongue} until you succeed at “Speak a language”"
        )
    return Preparation()


def _speak(facts: OutcomeContext) -> OutcomeParts:
    tongue = facts.choices.get(TONGUE.name) or next(iter(_yet_to_roll_first(facts.sheet)), "")
    yield f"You can use Composure Skills in {tongue or 'it'} for the rest of the scene."
    name = f"Fluent in {tongue}" if tongue else ""
    yield facts.mine(GainCondition(Condition(ConditionKind.FLUENT, name=name, subject=tongue)))


LANGUAGE = Task(
    "language",
    "Speak a language",
    "The basics need no roll. A set lets you use Composure Skills in that tongue for the scene.",
    education(CategoryKind.LANGUAGE),
    _speak,
    says("You get only the basics across."),
    best=hard_then_soon,
    choices=(TONGUE,),
    choices_for=lambda now: _tongue_choice(_yet_to_roll_first(now.sheet)),
)
