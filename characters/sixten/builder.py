"""The one form that makes a PC, point by point or from what a spread and a package fill in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms

from campaigns.forms import NameField
from campaigns.web.context import Context
from characters.sixten.form_parts import (
    SUBJECT_FIELDS,
    CharacterForm,
    categories_from,
    category_values,
    slot_for,
)
from characters.sixten.sheets import SLOT_TITLES, summary
from rules.sixten.creation import MAX_STARTING_SKILL, STAT_POINTS, Build
from rules.sixten.gifts import AnyGift
from rules.sixten.sheet import Sheet, Slot
from rules.sixten.skills import (
    FIELDS,
    GISTS,
    MAX_SLOTS,
    SKILLS,
    AnyCategoryKind,
    CategoryKind,
    HouseCategory,
    Skill,
    Stat,
    doubled,
)
from rules.sixten.thresholds import Threshold, Track

# What the `unnamed` field can hold. A stored draft may have the capitalised form.
_UNNAMED_KINDS = {kind.value: kind for kind in SUBJECT_FIELDS} | {
    "Craft": CategoryKind.CRAFT,
    "Language": CategoryKind.LANGUAGE,
}


class CategoryPicker(NamedTuple):
    skill: Skill
    field: forms.BoundField
    fault: str | None


class SlotField(NamedTuple):
    field: forms.BoundField
    shown: bool  # whether the Skill is high enough to have this slot
    reason: forms.BoundField | None = None  # a Hate slot's


@dataclass(frozen=True)
class BuilderLayout(Context):
    build: Build
    faults: dict[str, str]  # by the part of the form at fault
    tracks: Iterable[tuple[Threshold, Track]]
    best: str  # the highest Skills, in a line
    slot_errors: bool
    stats: list[forms.BoundField]
    skills: list[tuple[Stat, list[tuple[Skill, forms.BoundField]]]]
    categories: list[CategoryPicker]
    categories_open: bool
    doubled: list[CategoryKind]
    gifts: list[tuple[AnyGift, str]]  # each with why it would be no use
    useless: str  # why the chosen Gift is no use
    slots: list[tuple[str, list[SlotField]]]  # under each title
    house_categories: list[HouseCategory]  # those with a text, which no book explains


def _rating(name: Stat | Skill, most: int) -> forms.Field:
    choices = [(number, number) for number in range(1, most + 1)]
    return forms.TypedChoiceField(
        label=name.label,
        help_text=GISTS[name],
        choices=choices,
        coerce=int,
        widget=forms.RadioSelect,
    )


def filled_in(build: Build, origin: str = "") -> dict[str, list[str]]:
    """The form's data for a build, as a browser would send it."""
    values: dict[Any, Any] = {**build.stats, **build.skills, **category_values(build.categories)}
    unnamed = [each.field.value for each in build.categories if each.field.takes_subject]
    values |= {"gift": build.gift or "", "weapon": "plain", "armor": 0, "origin": origin}
    values["unnamed"] = unnamed[0] if unnamed else ""
    return {str(name): _as_posted(value) for name, value in values.items()}


def _as_posted(value: object) -> list[str]:
    if isinstance(value, list):
        return [str(each) for each in value]
    return [str(value)]


class BuilderForm(CharacterForm):
    origin = NameField(required=False, widget=forms.HiddenInput)
    unnamed = NameField(required=False, widget=forms.HiddenInput)  # a package's Language or Craft

    def add_fields(self) -> None:
        gifts = {gift.value: gift for gift in self.rulebook.gifts}
        self.fields["gift"] = forms.TypedChoiceField(
            choices=[(value, gift.label) for value, gift in gifts.items()],
            coerce=gifts.get,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Your Gift is not in the house rules now."},
        )
        for stat in Stat:
            self.fields[stat.value] = _rating(stat, 1 + STAT_POINTS)
        for skill in Skill:
            self.fields[skill.value] = _rating(skill, MAX_STARTING_SKILL)
        self.add_category_fields()
        for skill in FIELDS:
            self.fields[f"{skill}_categories"].error_messages["invalid_choice"] = (
                "One that you picked is not in the house rules now."
            )
        for skill, title in SLOT_TITLES.items():
            for place in range(MAX_STARTING_SKILL):
                slot = NameField(required=False)
                slot.widget.attrs |= {
                    "list": "known",
                    "placeholder": "Who or what",
                    "aria-label": f"{title}, slot {place + 1}",
                }
                self.fields[f"{skill}_slot_{place}"] = slot
        for place in range(MAX_STARTING_SKILL):
            reason = NameField(required=False)
            reason.widget.attrs |= {
                "placeholder": "Why",
                "aria-label": f"Hates, slot {place + 1}: why",
            }
            self.fields[f"hate_slot_{place}_reason"] = reason

    def build(self) -> Build:
        """From whatever is valid so far. A slot beyond its Skill is hidden, and does not count."""
        self.is_valid()
        values = self.cleaned_data
        skills = {skill: values.get(skill, 1) for skill in Skill}
        return Build(
            stats={stat: values.get(stat, 1) for stat in Stat},
            skills=skills,
            categories=categories_from(values | self._ticks_still_offered()),
            gift=values.get("gift"),
            entries={skill: self._filled_slots(skill, skills[skill]) for skill in MAX_SLOTS},
            name=values.get("name", ""),
            options=self.rulebook.options,
        )

    def _ticks_still_offered(self) -> dict[str, list[AnyCategoryKind]]:
        """A draft may tick a house category that has gone since. Its other ticks count."""
        ticks = {}
        for skill in FIELDS:
            name = f"{skill}_categories"
            if name in self.errors:
                kinds = (each for each in self.rulebook.categories(skill) if not each.takes_subject)
                ticks[name] = [each for each in kinds if each.value in self[name].data]
        return ticks

    def _filled_slots(self, skill: Skill, rating: int) -> tuple[Slot, ...]:
        values = self.cleaned_data
        names = (f"{skill}_slot_{place}" for place in range(rating))
        return tuple(
            slot_for(values[name], self.seat).but(reason=values.get(f"{name}_reason", ""))
            for name in names
            if values.get(name)
        )

    def sheet(self) -> Sheet:
        return self.applied(self.build().finish(), self.cleaned_data)

    def _unnamed_fault(self, build: Build) -> dict[str, str]:
        """A package gives a Language or a Craft, but leaves it to the player to say which."""
        kind = _UNNAMED_KINDS.get(self.cleaned_data.get("unnamed", ""))
        if kind and build.picks_left(Skill.EDUCATION) > 0 and not self.data.get(kind.value):
            return {"education_categories": f"Name your {kind.label}"}
        return {}

    def layout(self) -> BuilderLayout:
        build = self.build()
        outline = build.outline
        return BuilderLayout(
            build=build,
            faults=build.faults | self._unnamed_fault(build),
            tracks=outline.thresholds.items(),
            best=summary(outline),
            slot_errors="slots" in build.faults or any("_slot_" in name for name in self.errors),
            stats=self.fields_for(Stat),
            skills=[
                (stat, [(skill, self[skill]) for skill in skills])
                for stat, skills in SKILLS.items()
            ],
            categories=[self._category_picker(skill, build) for skill in FIELDS],
            categories_open=any(map(build.picks_left, FIELDS)),
            doubled=doubled(build.categories),
            gifts=[(gift, outline.why_useless(gift)) for gift in self.rulebook.gifts],
            useless=outline.why_useless(build.gift) if build.gift else "",
            slots=[
                (title, self._slot_fields(skill, build)) for skill, title in SLOT_TITLES.items()
            ],
            house_categories=[each for each in self.rulebook.house.categories if each.text],
        )

    def _category_picker(self, skill: Skill, build: Build) -> CategoryPicker:
        name = f"{skill}_categories"
        return CategoryPicker(skill, self[name], build.faults.get(name))

    def _slot_fields(self, skill: Skill, build: Build) -> list[SlotField]:
        return [
            SlotField(
                field=self[f"{skill}_slot_{place}"],
                shown=place < build.skills[skill],
                reason=self[f"hate_slot_{place}_reason"] if skill is Skill.HATE else None,
            )
            for place in range(MAX_STARTING_SKILL)
        ]
