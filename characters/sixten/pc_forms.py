"""Editing a PC."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms import NumberField
from characters.sixten.form_parts import (
    SUBJECT_FIELDS,
    CharacterForm,
    LinesField,
    TicksField,
    categories_from,
    category_values,
    padded,
)
from characters.sixten.sheets import SLOT_TITLES
from rules.errors import RuleError
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc, Sheet, Slot
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SKILL,
    MAX_SLOTS,
    MAX_STAT,
    SKILLS,
    Skill,
    Stat,
)
from rules.sixten.slots import check_all
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold

Groups = list[tuple[str, str, list[forms.BoundField]]]


class OwnPcForm(CharacterForm):
    small = forms.TypedChoiceField(
        label="Build",
        choices=[(0, "Usual"), (10, "Small: Lift −10%"), (20, "Very small: Lift −20%")],
        coerce=int,
    )

    @property
    def groups(self) -> Groups:
        """Each group's title, its layout and its fields."""
        return [("", "wide", self.fields_for(["small"]))]


class OverridePcForm(OwnPcForm):
    """The GM can set any number on a PC's sheet."""

    gifts = TicksField(choices=Gift.choices(), required=False)

    def add_fields(self) -> None:
        for stat in Stat:
            self.fields[stat.value] = NumberField(1, MAX_STAT, label=stat.label)
        for skill in Skill:
            self.fields[skill.value] = NumberField(1, MAX_SKILL, label=skill.label)
        for threshold in Threshold:
            self.fields[f"maximum_{threshold}"] = NumberField(
                1, MAX_THRESHOLD, label=threshold.label
            )
        self.add_category_fields()
        for skill, title in SLOT_TITLES.items():
            self.fields[f"{skill}_slots"] = LinesField(MAX_SLOTS[skill], label=title)
            self.fields[f"{skill}_room"] = NumberField(0, MAX_SLOTS[skill], label="Slots in all")

    @property
    def groups(self) -> Groups:
        ratings = [name for stat, skills in SKILLS.items() for name in (stat, *skills)]
        slots = [f"{skill}_{part}" for skill in SLOT_TITLES for part in ("slots", "room")]
        return [
            ("Stats and Skills", "four", self.fields_for(ratings)),
            (
                "Maximum thresholds",
                "three",
                self.fields_for(f"maximum_{each}" for each in Threshold),
            ),
            ("Categories", "one", self.fields_for(f"{skill}_categories" for skill in FIELDS)),
            ("Subjects", "two", self.fields_for(SUBJECT_FIELDS)),
            ("Slots", "two", self.fields_for(slots)),
            ("", "one", self.fields_for(["gifts", "small"])),
        ]

    @classmethod
    def values_of(cls, sheet: Sheet, slots: dict[Skill, list[str]]) -> dict[str, Any]:
        assert isinstance(sheet, Pc)
        values = super().values_of(sheet, slots) | {"gifts": list(sheet.gifts)}
        values |= {stat.value: rating for stat, rating in sheet.stats.items()}
        values |= {skill.value: rating for skill, rating in sheet.skills.items()}
        values |= {f"maximum_{name}": track.most for name, track in sheet.thresholds.items()}
        values |= {f"{skill}_room": len(sheet.slots.get(skill, ())) for skill in MAX_SLOTS}
        return values | category_values(sheet.categories)

    def typed_slots(self, sheet: Sheet, skill: Skill, lines: Sequence[str]) -> list[Slot]:
        entries = super().typed_slots(sheet, skill, lines)
        try:
            check_all(entries, self.cleaned_data["name"])
        except RuleError as error:
            raise RuleError(str(error), f"{skill}_slots") from None
        return entries

    def applied(self, sheet: Sheet, values: dict[str, Any]) -> Sheet:
        assert isinstance(sheet, Pc)
        now = self.values_of(sheet, {skill: [] for skill in MAX_SLOTS}) | values
        categories = categories_from(now)
        if sum(each.skill is Skill.EDUCATION for each in categories) > MAX_CATEGORIES:
            raise RuleError(
                f"Education has at most {MAX_CATEGORIES} categories, subjects included.",
                "education_categories",
            )
        edited = sheet.but(
            stats={stat: now[stat] for stat in Stat},
            skills={skill: now[skill] for skill in Skill},
            thresholds={
                each: sheet.thresholds[each].resized(now[f"maximum_{each}"]) for each in Threshold
            },
            categories=sheet.categories if set(categories) == set(sheet.categories) else categories,
            gifts=tuple(map(Gift, now["gifts"])),
        )
        result = super().applied(edited, values)
        for skill in MAX_SLOTS:
            if f"{skill}_room" in values:
                filled = [slot for slot in result.slots.get(skill, ()) if slot.text]
                result = result.with_slots(skill, padded(filled, values[f"{skill}_room"]))
        return result
