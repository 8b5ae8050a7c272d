"""Editing a PC."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms import NumberField
from characters.sixten.form_parts import (
    SUBJECT_FIELDS,
    CharacterForm,
    EntriesField,
    LinesField,
    categories_from,
    category_values,
    padded,
)
from characters.sixten.sheets import SLOT_TITLES
from rules.errors import RuleError
from rules.sixten import growth
from rules.sixten.house.options import SlotGrowth
from rules.sixten.sheet import Pc, Sheet, Slot
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SLOTS,
    MAX_STAT,
    SKILLS,
    Category,
    Skill,
    Stat,
)
from rules.sixten.slots import check_all
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold
from rules.wording import listed

Groups = list[tuple[str, str, list[forms.BoundField]]]


def _follows(*rated: Stat | Skill) -> str:
    return f"Left as it is, it rises with {listed(each.label for each in rated)}."


def _check_categories(new: Sequence[Category], old: Sequence[Category]) -> None:
    for skill in FIELDS:
        had = sum(each.skill is skill for each in old)
        if sum(each.skill is skill for each in new) > max(had, MAX_CATEGORIES):
            subjects = ", subjects included" if skill is Skill.EDUCATION else ""
            raise RuleError(
                f"{skill.label} has at most {MAX_CATEGORIES} categories{subjects}.",
                f"{skill}_categories",
            )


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

    def add_fields(self) -> None:
        options = self.rulebook.options
        self.fields["gifts"] = EntriesField(self.rulebook.gifts, self.initial.get("gifts", ()))
        for stat in Stat:
            self.fields[stat.value] = NumberField(1, MAX_STAT, label=stat.label)
        for skill in Skill:
            most = max(options.skill_cap, self.initial.get(skill.value, 1))
            self.fields[skill.value] = NumberField(1, most, label=skill.label)
        for threshold in Threshold:
            self.fields[f"maximum_{threshold}"] = NumberField(
                1, MAX_THRESHOLD, label=threshold.label
            )
        self.add_category_fields()
        for skill, title in SLOT_TITLES.items():
            self.fields[f"{skill}_slots"] = LinesField(MAX_SLOTS[skill], label=title)
            self.fields[f"{skill}_room"] = NumberField(0, MAX_SLOTS[skill], label="Slots in all")
        if options.thresholds_follow:
            for each in Threshold:
                self.fields[f"maximum_{each}"].help_text = _follows(each.skill.stat, each.skill)
        if options.slots is SlotGrowth.EACH_POINT:
            for skill in growth.FEELINGS:
                self.fields[f"{skill}_room"].help_text = _follows(skill)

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
        _check_categories(categories, sheet.categories)
        grown = growth.rerated(
            sheet,
            stats={stat: now[stat] for stat in Stat},
            skills={skill: now[skill] for skill in Skill},
            options=self.rulebook.options,
        )
        typed = {
            each: sheet.thresholds[each].resized(values[f"maximum_{each}"])
            for each in Threshold
            if f"maximum_{each}" in values
        }
        edited = grown.but(
            thresholds=grown.thresholds | typed,
            categories=sheet.categories if set(categories) == set(sheet.categories) else categories,
            gifts=tuple(dict.fromkeys(now["gifts"])),
        )
        result = super().applied(edited, values)
        for skill in MAX_SLOTS:
            if f"{skill}_room" in values:
                filled = [slot for slot in result.slots.get(skill, ()) if slot.text]
                result = result.with_slots(skill, padded(filled, values[f"{skill}_room"]))
        return result
