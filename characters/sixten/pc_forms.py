from typing import Any

from django import forms

from campaigns.forms import Form, NamedField, NameField, NumberField
from campaigns.models import Seat
from characters.sixten.form_parts import CharacterForm, LinesField, TicksField, slot_for
from characters.sixten.sheets import SLOT_TITLES
from rules.errors import RuleError
from rules.sixten import creation
from rules.sixten.creation import PACKAGES, SPREADS, Package, Point, Spread
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SKILL,
    MAX_SLOTS,
    MAX_STAT,
    SKILLS,
    Category,
    Field,
    Skill,
    Stat,
)
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold

SUBJECT_FIELDS = [field for field in Field if field.takes_subject]


class OriginForm(Form):
    spread = forms.TypedChoiceField(
        choices=[(face, each.name) for face, each in SPREADS.items()],
        coerce=int,
        error_messages={"required": "Pick a spread of Stats."},
    )
    package = forms.TypedChoiceField(
        choices=[(face, each.name) for face, each in PACKAGES.items()],
        coerce=int,
        error_messages={"required": "Pick a package of Skills."},
    )


class NewPcForm(CharacterForm):
    """The choices that a spread and a package leave open."""

    gift = NamedField(Gift, widget=forms.RadioSelect)

    def __init__(self, seat: Seat, data: Any, spread: Spread, package: Package, gift: Gift) -> None:
        self.spread, self.package = spread, package
        self.points = {
            f"{point.skill}:{point.field or ''}": point for point in creation.spare_points(package)
        }
        super().__init__(seat, data, {"gift": gift})

    def add_fields(self) -> None:
        if self.points:
            labels = [(value, self.point_label(point)) for value, point in self.points.items()]
            self.fields["spare"] = forms.ChoiceField(
                label="Your ninth Skill point",
                choices=[("", "Choose where it goes"), *labels],
                error_messages={"required": "Choose where the ninth Skill point goes."},
            )
        owned = {category.field for category in self.package.categories}
        for field in SUBJECT_FIELDS:
            if field in owned or self.points:
                self.fields[field.value] = NameField(
                    label=f"Which {field.label}?",
                    required=False,
                    help_text="" if field in owned else f"Only if the point goes to {field.label}.",
                )
        for skill, title in SLOT_TITLES.items():
            for place in range(self.package.skills[skill]):
                slot = NameField(label=f"{title}, slot {place + 1}", required=False)
                slot.widget.attrs |= {"list": "known", "aria-label": slot.label}
                self.fields[f"{skill}_{place}"] = slot

    def point_label(self, point: Point) -> str:
        category = f", with {point.field.label}" if point.field else ""
        return f"{point.skill.label} {self.package.skills[point.skill] + 1}{category}"

    @property
    def open_choices(self) -> list[forms.BoundField]:
        return self.fields_for(name for name in ("spare", *SUBJECT_FIELDS) if name in self.fields)

    def slot_fields(self, skill: Skill) -> list[forms.BoundField]:
        return self.fields_for(f"{skill}_{place}" for place in range(self.package.skills[skill]))

    @property
    def slot_groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, self.slot_fields(skill)) for skill, title in SLOT_TITLES.items()]

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        typed = {s: [values[field.name] for field in self.slot_fields(s)] for s in MAX_SLOTS}
        made = creation.make_pc(
            self.spread,
            self.package,
            values["gift"],
            self.points.get(values.get("spare", "")),
            {field: values.get(field.value, "") for field in SUBJECT_FIELDS},
            {s: [slot_for(text, self.seat) for text in typed[s] if text] for s in MAX_SLOTS},
        )
        return self.applied(made, values)


class OverridePcForm(CharacterForm):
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
        for skill, fields in FIELDS.items():
            choices = [(field, field.label) for field in fields if not field.takes_subject]
            self.fields[f"{skill}_categories"] = TicksField(
                label=skill.label, choices=choices, required=False
            )
        for field in SUBJECT_FIELDS:
            self.fields[field.value] = LinesField(MAX_CATEGORIES, label=f"{field.label}s")
        for skill, title in SLOT_TITLES.items():
            self.fields[f"{skill}_slots"] = LinesField(MAX_SLOTS[skill], label=title)

    @property
    def groups(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        """Each group's title, its layout and its fields."""
        ratings = [name for stat, skills in SKILLS.items() for name in (stat, *skills)]
        return [
            ("Stats and Skills", "four", self.fields_for(ratings)),
            ("Maximum thresholds", "three", self.fields_for(f"maximum_{t}" for t in Threshold)),
            ("Categories", "one", self.fields_for(f"{skill}_categories" for skill in FIELDS)),
            ("Subjects", "two", self.fields_for(SUBJECT_FIELDS)),
            ("Slots", "wide", self.fields_for(f"{skill}_slots" for skill in SLOT_TITLES)),
            ("", "one", self.fields_for(["gifts"])),
        ]

    @classmethod
    def values_of(cls, sheet: Sheet, slots: dict[Skill, list[str]]) -> dict[str, Any]:
        assert isinstance(sheet, Pc)
        values = super().values_of(sheet, slots) | {"gifts": list(sheet.gifts)}
        values |= {stat.value: rating for stat, rating in sheet.stats.items()}
        values |= {skill.value: rating for skill, rating in sheet.skills.items()}
        values |= {f"maximum_{name}": track.most for name, track in sheet.thresholds.items()}
        for skill in FIELDS:
            owned = [each for each in sheet.categories if each.skill is skill]
            values[f"{skill}_categories"] = [each.field for each in owned if not each.subject]
        for field in SUBJECT_FIELDS:
            values[field.value] = "\n".join(c.subject for c in sheet.categories if c.field is field)
        return values

    def applied(self, sheet: Sheet, values: dict[str, Any]) -> Sheet:
        assert isinstance(sheet, Pc)
        now = self.values_of(sheet, {skill: [] for skill in MAX_SLOTS}) | values
        categories = [Category(s, Field(f)) for s in FIELDS for f in now[f"{s}_categories"]]
        categories += [
            Category(Skill.EDUCATION, field, subject)
            for field in SUBJECT_FIELDS
            for subject in now[field].splitlines()
        ]
        if sum(each.skill is Skill.EDUCATION for each in categories) > MAX_CATEGORIES:
            raise RuleError(
                f"Education has at most {MAX_CATEGORIES} categories, subjects included.",
                "education_categories",
            )
        edited = sheet.but(
            stats={stat: now[stat] for stat in Stat},
            skills={skill: now[skill] for skill in Skill},
            thresholds={t: sheet.thresholds[t].resized(now[f"maximum_{t}"]) for t in Threshold},
            categories=tuple(categories),
            gifts=tuple(map(Gift, now["gifts"])),
        )
        return super().applied(edited, values)


class SlotForm(Form):
    skill = NamedField(Skill, choices=[(skill, skill.label) for skill in MAX_SLOTS])
    text = NameField(error_messages={"required": "Type who or what goes in the slot."})


class AdjustForm(Form):
    threshold = NamedField(Threshold)
    amount = NumberField(-MAX_THRESHOLD, MAX_THRESHOLD)
