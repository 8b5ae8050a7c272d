"""Making and editing a Step character."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from django import forms
from django.utils.datastructures import MultiValueDict

from campaigns.forms import NameField, NumberField, OnceForm
from characters.step.sheets import described
from rules.errors import RuleError
from rules.step import creation, sheet_text
from rules.step.sheet import MAX_MOVE, MAX_RATING, StepSheet
from rules.step.size import size_of
from rules.step.tables import UNARMED, Armor, Attribute, Shield, StepSkill, Tables, find

PURPOSES = {
    Attribute.REFLEXES: "Going first, and dodging",
    Attribute.COORDINATION: "Hitting, parrying, blocking",
    Attribute.PHYSIQUE: "Dealing and taking damage",
    Attribute.WILL: "Nerve, wits and words",
}


def field_name(skill: StepSkill) -> str:
    return f"skill-{quote(skill.name.casefold(), safe='')}"


def _one_of(things: Iterable[Armor | Shield], own: Armor | Shield | None) -> forms.Field:
    choices = [(each.name, f"{each.name}: {described(each)}") for each in things]
    return forms.ChoiceField(
        choices=[("", "None"), *choices], initial=own.name if own else None, required=False
    )


class GearForm(OnceForm):
    """What a player may change of their own PC. It starts from `sheet`."""

    name = NameField()

    def __init__(self, tables: Tables, sheet: StepSheet, data: Any = None, name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        self.tables = tables
        self.start = sheet.equipped(tables)
        self.editing = bool(name)
        self.add_fields()
        for key, field in self.fields.items():
            field.show_hidden_initial = self.editing and key != "key"

    def add_fields(self) -> None:
        sheet = self.start
        tables = self.tables
        weapons = dict.fromkeys([*tables.weapons, *sheet.weapons])
        self.weapons = [each for each in weapons if each.name != UNARMED]
        self.armors = list(dict.fromkeys(filter(None, [*tables.armor, sheet.armor])))
        self.shields = list(dict.fromkeys(filter(None, [*tables.shields, sheet.shield])))
        self.fields["weapons"] = forms.MultipleChoiceField(
            choices=[(each.name, each.name) for each in self.weapons],
            initial=[each.name for each in sheet.weapons],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["armor"] = _one_of(self.armors, sheet.armor)
        self.fields["shield"] = _one_of(self.shields, sheet.shield)

    @property
    def weapon_boxes(self) -> list[tuple[Any, str]]:
        return list(zip(self["weapons"], map(described, self.weapons), strict=True))

    @property
    def shown_weapons(self) -> list[str]:
        """Those that were ticked when the form was first shown."""
        if isinstance(self.data, MultiValueDict) and self.is_bound:
            return self.data.getlist("initial-weapons")
        return [each.name for each in self.start.weapons]

    @property
    def values(self) -> dict[str, Any]:
        """In an edit only what was changed, so that play can go on while the form is open."""
        changed = self.changed_data if self.editing else self.cleaned_data
        return {key: self.cleaned_data[key] for key in changed if key in self.cleaned_data}

    def applied(self, sheet: StepSheet) -> StepSheet:
        values = self.values
        if "weapons" in values:
            offered = dict.fromkeys([*self.start.weapons, *self.weapons])
            ticked = tuple(each for each in offered if each.name in values["weapons"])
            sheet = sheet.but(weapons=ticked)
        if "armor" in values:
            sheet = sheet.but(armor=find(self.armors, values["armor"]))
        if "shield" in values:
            sheet = sheet.but(shield=find(self.shields, values["shield"]))
        return sheet

    def sheet(self) -> StepSheet:
        return self.applied(self.start)


class _RatedForm(GearForm):
    def add_fields(self) -> None:
        super().add_fields()
        self.skills = self.start.every_skill(self.tables)
        for attribute in Attribute:
            field = self.attribute_field()
            field.label = attribute.label
            field.initial = self.start.attributes[attribute]
            field.help_text = PURPOSES[attribute]
            self.fields[attribute.value] = field
        for skill in self.skills:
            field = self.skill_field()
            field.label = skill.name
            field.initial = self.start.rating(skill.name)
            self.fields[field_name(skill)] = field

    def attribute_field(self) -> forms.Field:
        return NumberField(1, MAX_RATING)

    def skill_field(self) -> forms.Field:
        return NumberField(0, MAX_RATING, required=False)

    @property
    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[each] for each in Attribute]

    @property
    def skill_fields(self) -> list[tuple[Attribute, list[forms.BoundField]]]:
        return [(attribute, self._fields_under(attribute)) for attribute in Attribute]

    def _fields_under(self, attribute: Attribute) -> list[forms.BoundField]:
        return [self[field_name(skill)] for skill in self.skills if skill.attribute is attribute]

    def applied(self, sheet: StepSheet) -> StepSheet:
        values = self.values
        ratings = {each: values[each] for each in Attribute if each in values}
        sheet = super().applied(sheet).but(attributes=sheet.attributes | ratings)
        for skill in self.skills:
            if field_name(skill) in values:
                sheet = sheet.with_rating(skill, values[field_name(skill)] or 0)
        return sheet


def _rating(lowest: int, highest: int, **options: Any) -> forms.Field:
    choices = [(number, number) for number in range(lowest, highest + 1)]
    return forms.TypedChoiceField(choices=choices, coerce=int, widget=forms.RadioSelect, **options)


class BuilderForm(_RatedForm):
    """A new PC, by the points."""

    def attribute_field(self) -> forms.Field:
        lowest, highest = creation.ATTRIBUTE_RANGE
        return _rating(lowest, highest)

    def skill_field(self) -> forms.Field:
        return _rating(0, creation.MOST_AT_FIRST, required=False)

    def legal_sheet(self) -> StepSheet:
        sheet = self.sheet()
        creation.check(sheet, self.tables)
        return sheet


class FullForm(_RatedForm):
    """The GM's, for a GMC or for any change to a PC."""

    size = NumberField(0, MAX_RATING, required=False, help_text="An adult is 2.")
    move = NumberField(1, MAX_MOVE, label="Move, in yards")
    feet = NumberField(0, 90, required=False, label="Or height or length, in feet")
    pounds = NumberField(0, 2950, required=False, label="Or weight, in pounds")
    own_weapons = forms.CharField(
        required=False, label="Other weapons", help_text="Such as Claws +2; Spit +1 ranged"
    )
    own_armor = forms.CharField(required=False, label="Other armor", help_text="Such as Hide +2")

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["size"].initial = self.start.size
        self.fields["move"].initial = self.start.move

    def _parsed(self, name: str, parse: Any) -> Any:
        try:
            return parse(self.cleaned_data[name], self.tables)
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_own_weapons(self) -> Any:
        return self._parsed("own_weapons", sheet_text.weapons)

    def clean_own_armor(self) -> Any:
        return self._parsed("own_armor", sheet_text.armor)

    def applied(self, sheet: StepSheet) -> StepSheet:
        values = self.values
        sheet = super().applied(sheet)
        if values.get("size") is not None:
            sheet = sheet.but(size=values["size"])
        if values.get("move") is not None:
            sheet = sheet.but(move=values["move"])
        if values.get("feet") or values.get("pounds"):
            sheet = sheet.but(size=size_of(values.get("feet") or 0, values.get("pounds") or 0))
        added = values.get("own_weapons", ())
        kept = (each for each in sheet.weapons if not find(added, each.name))
        return sheet.but(weapons=(*added, *kept), armor=values.get("own_armor") or sheet.armor)
