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
from rules.step.tables import UNARMED, Armor, Attribute, Shield, StepSkill, Tables, Weapon, find

PURPOSES = {
    Attribute.REFLEXES: "Going first, and dodging",
    Attribute.COORDINATION: "Hitting, parrying, blocking",
    Attribute.PHYSIQUE: "Dealing and taking damage",
    Attribute.WILL: "Nerve, wits and words",
}


def field_name(skill: StepSkill) -> str:
    return f"skill-{quote(skill.name.casefold(), safe='')}"


def _choices(things: Iterable[Weapon | Armor | Shield]) -> list[tuple[str, str]]:
    return [(each.name, f"{each.name}: {described(each)}") for each in things]


class GearForm(OnceForm):
    """What a player may change of her own PC. It starts from `sheet`."""

    name = NameField()

    def __init__(self, tables: Tables, sheet: StepSheet, data: Any = None, name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        self.tables, self.start, self.editing = tables, sheet.equipped(tables), bool(name)
        self.add_fields()
        for key, field in self.fields.items():
            field.show_hidden_initial = self.editing and key != "key"

    def add_fields(self) -> None:
        sheet, tables = self.start, self.tables
        self.weapons = [
            w for w in dict.fromkeys([*tables.weapons, *sheet.weapons]) if w.name != UNARMED
        ]
        self.armors = list(dict.fromkeys(filter(None, [*tables.armor, sheet.armor])))
        self.shields = list(dict.fromkeys(filter(None, [*tables.shields, sheet.shield])))
        self.fields["weapons"] = forms.MultipleChoiceField(
            choices=[(each.name, each.name) for each in self.weapons],
            initial=[each.name for each in sheet.weapons],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        for key, rows, own in (
            ("armor", self.armors, sheet.armor),
            ("shield", self.shields, sheet.shield),
        ):
            choices = [("", "None"), *_choices(rows)]
            self.fields[key] = forms.ChoiceField(
                choices=choices, initial=own and own.name, required=False
            )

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
            ticked = (each for each in dict.fromkeys([*self.start.weapons, *self.weapons]))
            sheet = sheet.but(
                weapons=tuple(each for each in ticked if each.name in values["weapons"])
            )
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
        for each in Attribute:
            field = self.fields[each.value] = self.attribute_field()
            field.label, field.initial, field.help_text = (
                each.label,
                self.start.attributes[each],
                PURPOSES[each],
            )
        for skill in self.skills:
            field = self.fields[field_name(skill)] = self.skill_field()
            field.label, field.initial = skill.name, self.start.rating(skill.name)

    def attribute_field(self) -> forms.Field:
        return NumberField(1, MAX_RATING)

    def skill_field(self) -> forms.Field:
        return NumberField(0, MAX_RATING, required=False)

    @property
    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[each] for each in Attribute]

    @property
    def skill_fields(self) -> list[tuple[Attribute, list[forms.BoundField]]]:
        return [
            (a, [self[field_name(s)] for s in self.skills if s.attribute is a]) for a in Attribute
        ]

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
        return _rating(*creation.ATTRIBUTE_RANGE)

    def skill_field(self) -> forms.Field:
        return _rating(0, creation.MOST_AT_FIRST, required=False)

    def legal_sheet(self) -> StepSheet:
        creation.check(sheet := self.sheet(), self.tables)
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
        self.fields["size"].initial, self.fields["move"].initial = self.start.size, self.start.move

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
        values, sheet = self.values, super().applied(sheet)
        sheet = sheet.but(**{k: values[k] for k in ("size", "move") if values.get(k) is not None})
        if values.get("feet") or values.get("pounds"):
            sheet = sheet.but(size=size_of(values.get("feet") or 0, values.get("pounds") or 0))
        added = values.get("own_weapons", ())
        kept = (each for each in sheet.weapons if not find(added, each.name))
        return sheet.but(weapons=(*added, *kept), armor=values.get("own_armor") or sheet.armor)
