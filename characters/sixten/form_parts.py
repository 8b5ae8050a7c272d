"""What the forms for PCs and GMCs have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from accounts.models import NAME_LENGTH
from campaigns.forms import EnumField, NameField, NumberField, OnceForm
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.access import roster
from characters.sixten.rulebook import rulebook_of
from characters.sixten.sheets import NOT_IN_RULES, slot_names
from rules.sixten import slots
from rules.sixten.gifts import AnyGift
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.sheet import (
    MAX_ARMOR,
    MAX_MISSILES,
    WEAPON_DICE,
    Gear,
    Sheet,
    Slot,
    WeaponQuality,
)
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SLOTS,
    AnyCategoryKind,
    Category,
    CategoryKind,
    HouseCategory,
    Skill,
)

SUBJECT_FIELDS = [field for field in CategoryKind if field.takes_subject]
NO_LONGER_OFFERED = "Something that you ticked is not in the house rules now. Look again, and save."


def slot_for(text: str, seat: Seat) -> Slot:
    """The character of that name, if the typist knows of one, and else the text itself."""
    for pk, name in roster(seat).values_list("pk", "name"):
        if name.casefold() == text.casefold():
            return Slot(name, pk)
    return Slot(text)


def padded(filled: Sequence[Slot], size: int) -> tuple[Slot, ...]:
    """With open slots added, if there are fewer than `size`."""
    open_slots = [Slot()] * (size - len(filled))
    return (*filled, *open_slots)


def category_values(categories: Sequence[Category]) -> dict[str, Any]:
    """What the fields of `add_category_fields` hold for these."""
    ticks = {
        f"{skill}_categories": [
            each.field
            for each in categories
            if each.skill is skill and not each.field.takes_subject
        ]
        for skill in FIELDS
    }
    return ticks | {
        field.value: "\n".join(each.subject for each in categories if each.field is field)
        for field in SUBJECT_FIELDS
    }


def categories_from(values: dict[str, Any]) -> tuple[Category, ...]:
    ticked = (
        Category(skill, kind if isinstance(kind, HouseCategory) else CategoryKind(kind))
        for skill in FIELDS
        for kind in values.get(f"{skill}_categories", ())
    )
    named = (
        Category(Skill.EDUCATION, field, subject)
        for field in SUBJECT_FIELDS
        for subject in values.get(field, "").splitlines()
    )
    return tuple(dict.fromkeys([*ticked, *named]))


class LinesField(forms.CharField):
    """Short entries, one a line."""

    def __init__(self, most: int, **options: Any) -> None:
        self.most = most
        widget = forms.Textarea({"rows": 2})
        super().__init__(required=False, widget=widget, help_text="One a line.", **options)

    def to_python(self, value: Any) -> str:
        lines = (NameField().to_python(line) for line in (value or "").splitlines())
        return "\n".join(filter(None, lines))

    def validate(self, value: str) -> None:
        if len(value.splitlines()) > self.most:
            raise forms.ValidationError(f"There is room for at most {self.most}.")
        if any(len(line) > NAME_LENGTH for line in value.splitlines()):
            raise forms.ValidationError(f"Keep each line to {NAME_LENGTH} characters.")


class TicksField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class EntriesField(forms.TypedMultipleChoiceField):
    """Ticks for Gifts or categories. What a sheet holds can be kept, though no longer offered."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": NO_LONGER_OFFERED}

    def __init__(
        self,
        offered: Iterable[AnyGift | AnyCategoryKind],
        held: Iterable[AnyGift | AnyCategoryKind],
        **options: Any,
    ) -> None:
        entries = {each.value: each for each in offered}
        kept = {each.value: each for each in held if each.value not in entries}
        choices = [(value, each.label) for value, each in entries.items()]
        choices += [(value, f"{each.label} ({NOT_IN_RULES})") for value, each in kept.items()]
        super().__init__(choices=choices, coerce=(entries | kept).get, required=False, **options)


def _weapon_label(weapon: WeaponQuality) -> str:
    if weapon is WeaponQuality.NONE:
        return "None: 3 damage at most"
    dice = WEAPON_DICE.get(weapon)
    return f"{weapon.label}: {dice.as_modifier}" if dice else weapon.label


def _armor_label(armor: int) -> str:
    return f"{armor}: stops {armor} a hit" if armor else "None"


class CharacterForm(OnceForm):
    """A name and gear. An edit changes only the fields that were changed on the page."""

    name = NameField()
    weapon = EnumField(
        WeaponQuality,
        choices=[(each, _weapon_label(each)) for each in WeaponQuality],
        initial=WeaponQuality.PLAIN,
    )
    weapon_name = NameField(label="Weapon’s name", required=False)
    sheathed = forms.BooleanField(label="Starts a fight with the weapon sheathed", required=False)
    armor = forms.TypedChoiceField(
        choices=[(armor, _armor_label(armor)) for armor in range(MAX_ARMOR + 1)],
        coerce=int,
        initial=0,
        help_text="1 each for a shield, a helmet and body armor.",
    )
    missiles = NumberField(
        0,
        MAX_MISSILES,
        label="Throwing weapons",
        required=False,
        help_text="Besides the weapon. Each set throws one, and they are gathered after the fight.",
    )

    def __init__(self, seat: Seat, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.seat = seat
        self.add_fields()
        if initial and "name" in initial:
            for name, field in self.fields.items():
                field.show_hidden_initial = name != "key"

    @property
    def rulebook(self) -> Rulebook:
        return rulebook_of(self.seat.campaign)

    def clean_missiles(self) -> int:
        return self.cleaned_data["missiles"] or 0

    def add_fields(self) -> None:
        """For fields that come from the rules' tables."""

    def add_category_fields(self) -> None:
        for skill in FIELDS:
            name = f"{skill}_categories"
            offered = (kind for kind in self.rulebook.categories(skill) if not kind.takes_subject)
            self.fields[name] = EntriesField(offered, self.initial.get(name, ()), label=skill.label)
        for field in SUBJECT_FIELDS:
            self.fields[field.value] = LinesField(MAX_CATEGORIES, label=f"{field.label}s")

    def fields_for(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[name] for name in names]

    @property
    def edits(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "key"}

    @classmethod
    def values_of(cls, sheet: Sheet, slots: dict[Skill, list[str]]) -> dict[str, Any]:
        gear = {name: getattr(sheet.gear, name) for name in Gear.__struct_fields__}
        return gear | {f"{skill}_slots": "\n".join(slots[skill]) for skill in MAX_SLOTS}

    def applied(self, sheet: Sheet, values: dict[str, Any]) -> Sheet:
        gear = {name: values[name] for name in Gear.__struct_fields__ if name in values}
        sheet = sheet.but(gear=sheet.gear.but(**gear))
        for skill in MAX_SLOTS:
            if f"{skill}_slots" in values:
                filled = self.typed_slots(sheet, skill, values[f"{skill}_slots"].splitlines())
                sheet = sheet.with_slots(skill, padded(filled, len(sheet.slots.get(skill, ()))))
        return sheet

    def typed_slots(self, sheet: Sheet, skill: Skill, lines: Sequence[str]) -> list[Slot]:
        """A line that is as the page showed it keeps its slot, with the words that it had."""
        before = slots.filled(sheet, skill)
        shown = slot_names(sheet, skill, Viewpoint(self.seat.campaign, self.seat.is_gm), self.seat)
        had = {slot.text: slot for slot in before} | dict(zip(shown, before, strict=True))
        return [had.get(text) or slot_for(text, self.seat) for text in lines]
