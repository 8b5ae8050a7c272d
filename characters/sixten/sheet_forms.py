"""The small forms on a sheet."""

from collections.abc import Iterable
from typing import Any, Self

import msgspec
from django import forms

from campaigns.forms import EnumField, Form, NameField, NumberField
from rules.sixten.conditions import DAY, HOUR, Condition, ConditionDuration, ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.effects import Doses
from rules.sixten.herbs import AnyHerb, Herb, looks_like
from rules.sixten.sheet import PURPOSES, Item, purposes
from rules.sixten.skills import MAX_SLOTS, HouseCategory, Scope, Skill, Stat
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold

BONUSES = {
    dice.as_modifier: dice
    for dice in (Pool(d6=1), Pool(d10=1), Pool(d6=-1), Pool(d10=-1), Pool(-1, -1))
}
SCOPES = {"All rolls": Scope()} | {stat.label: Scope(stat=stat) for stat in Stat} | PURPOSES
TERMS = {
    "Until cleared": (0, None),
    "One roll": (0, ConditionDuration.ROLL),
    "This scene": (0, ConditionDuration.SCENE),
    "An hour": (HOUR, None),
    "A day": (DAY, None),
    "A week": (7 * DAY, None),
}
# The book's conditions that the story can bring about with no roll, each with its usual term.
LISTED_CONDITIONS = (
    Condition(ConditionKind.SPENT, HOUR),
    Condition(ConditionKind.ADRIFT),
    Condition(ConditionKind.DROWNING),
    Condition(ConditionKind.MISERABLE),
    Condition(ConditionKind.UNWELL),
    Condition(ConditionKind.UPRIGHT),
)
MEMORY_USES = {
    "": "To remember it",
    "clues": "To get every clue here",
    "hint": "For a hint from the GM",
}


def _one_of(options: dict[str, Any]) -> forms.Field:
    choices = [(name, name) for name in options]
    return forms.TypedChoiceField(
        choices=choices, coerce=options.get, empty_value=None, required=False
    )


def named(condition: Condition) -> str:
    """A condition has no id, so a form posts the whole of it."""
    return msgspec.json.encode(condition).decode()


class ClearForm(Form):
    condition = forms.CharField()

    def clean_condition(self) -> Condition:
        try:
            return msgspec.json.decode(self.cleaned_data["condition"], type=Condition)
        except msgspec.DecodeError:
            raise forms.ValidationError("There is no such condition.") from None


class ThresholdForm(Form):
    threshold = EnumField(Threshold)


class AdjustForm(ThresholdForm):
    amount = NumberField(-MAX_THRESHOLD, MAX_THRESHOLD)


class PointsForm(ThresholdForm):
    points = NumberField(0, MAX_THRESHOLD)


class TextForm(Form):
    text = NameField(error_messages={"required": "Type who or what goes in the slot."})


class SlotForm(TextForm):
    skill = EnumField(Skill, choices=[(skill, skill.label) for skill in MAX_SLOTS])
    reason = NameField(required=False)
    use = forms.ChoiceField(choices=MEMORY_USES.items(), required=False)


class KnownForm(TextForm):
    known = forms.BooleanField(required=False)


class ShellsForm(Form):
    number = NumberField(1, 99_999)
    spend = forms.BooleanField(required=False)


def _one_herb(herbs: Iterable[AnyHerb]) -> forms.Field:
    by_value = {herb.value: herb for herb in herbs}
    return forms.TypedChoiceField(
        choices=[(value, herb.label) for value, herb in by_value.items()],
        coerce=by_value.get,
        error_messages={"required": "Choose a herb.", "invalid_choice": "There is no such herb."},
    )


class HerbForm(Form):
    herb = _one_herb(Herb)

    def among(self, herbs: Iterable[AnyHerb]) -> Self:
        """These as well as the book's."""
        self.fields["herb"] = _one_herb((*Herb, *herbs))
        return self


class DosesForm(HerbForm):
    number = NumberField(-99, 99)
    price = NumberField(0, 99, required=False)
    passes = forms.BooleanField(required=False)  # a False Intoxicant, for a Strong one

    def doses(self, by_gm: bool) -> Doses:
        herb = self.cleaned_data["herb"]
        number = self.cleaned_data["number"]
        if by_gm and self.cleaned_data["passes"] and looks_like(herb) != herb and number > 0:
            return Doses(looks_like(herb), number, mistaken=True)
        return Doses(herb, number)


class DropForm(Form):
    item = forms.CharField()


class ModifierForm(Form):
    name = NameField()
    dice = _one_of(BONUSES)
    scope = _one_of(SCOPES)
    minutes = _one_of(TERMS)

    def with_categories(self, house: Iterable[HouseCategory]) -> Self:
        self.fields["scope"] = _one_of(SCOPES | purposes(house))
        return self

    def item(self) -> Item:
        values = self.cleaned_data
        return Item(values["name"], values["dice"] or Pool(), self._scope())

    def condition(self) -> Condition:
        values = self.cleaned_data
        minutes, lasts = values["minutes"] or (0, None)
        scope = self._scope()
        if lasts is ConditionDuration.ROLL:
            scope = scope or Scope()
        return Condition(
            kind=ConditionKind.CUSTOM,
            minutes=minutes,
            dice=values["dice"] or Pool(),
            name=values["name"],
            scope=scope,
            lasts=lasts,
        )

    def _scope(self) -> Scope | None:
        """The rolls that its dice apply to, if it has any dice."""
        if not self.cleaned_data["dice"]:
            return None
        return self.cleaned_data["scope"] or Scope()
