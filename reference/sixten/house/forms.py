"""The editor of each kind of house entry. The rules read what is typed, as they do a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import msgspec
from django import forms
from django.forms.boundfield import BoundWidget

from campaigns.forms import EnumField, Form, NameField, NumberField
from characters.sixten.effect_forms import (
    BAN,
    UNITS,
    UNTIMED,
    EffectRows,
    Menu,
    TermForm,
    dice_choices,
    group,
    scope_choices,
    term_values,
)
from rules.errors import RuleError
from rules.sixten.gifts import GiftMoment
from rules.sixten.herbs import Terrain
from rules.sixten.house import checking, copies
from rules.sixten.house.describing import MOMENTS
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.option_words import BY_KEY, OptionValue
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written import WRITTEN, WrittenPrice, read_entry, write_entry
from rules.sixten.house.written_effect import by_value
from rules.sixten.moods import Mood
from rules.sixten.skills import FIELDS, Skill


class OptionForm(Form):
    option = forms.ChoiceField(choices=[(key, key) for key in BY_KEY])
    choice = forms.CharField(required=False)

    def clean(self) -> None:
        if self.errors:
            return
        option = BY_KEY[self.cleaned_data["option"]]
        field: forms.Field = NumberField(0, checking.MAX_SESSION_XP)
        if not option.takes_any_number:
            values: dict[str, OptionValue] = {
                str(each.value): each.value for each in option.choices
            }
            field = forms.TypedChoiceField(choices=[(v, v) for v in values], coerce=values.get)
        try:
            self.cleaned_data["choice"] = field.clean(self.cleaned_data["choice"])
        except forms.ValidationError as error:
            self.add_error("choice", error)


class Ticks(forms.Field):
    """As with a `Menu`, the rules read what is sent."""

    widget = forms.CheckboxSelectMultiple


@dataclass(frozen=True)
class TickGroup:
    name: str
    ticks: list[BoundWidget]

    @property
    def is_used(self) -> bool:
        return any(tick.data["selected"] for tick in self.ticks)


class EntryForm(Form):
    """Its fields are named as the keys of a file are, unless `written` says otherwise."""

    kind: ClassVar[EntryKind]
    subjects: ClassVar[tuple[str, ...]] = ()  # of its effects, if it has any

    name = NameField(max_length=checking.MAX_NAME)
    text = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, house: HouseEntries, start: AnyEntry | None = None) -> None:
        written = write_entry(start, by_value) if start else None
        values = msgspec.structs.asdict(written) if written else {}
        super().__init__(data, initial=self.shown(values) if values else {})
        self.house = copies.with_removed(house, getattr(start, "field", None))
        self.house = copies.with_removed(self.house, getattr(start, "scopes", ()))
        self.effects = None
        if self.subjects:
            self.effects = EffectRows(data, house, getattr(start, "effects", ()), self.subjects)
        for name, choices in self.menus().items():
            self.fields[name].widget.choices = choices
        if lasts := self.fields.get("lasts"):
            lasts.widget.attrs["aria-label"] = lasts.label

    def shown(self, values: dict[str, Any]) -> dict[str, Any]:
        """What the fields hold for an entry that is written so."""
        return values

    def menus(self) -> dict[str, Any]:
        return {}

    def written(self) -> dict[str, Any]:
        return self.cleaned_data

    def is_valid(self) -> bool:
        return super().is_valid() and (self.effects is None or self.effects.is_valid())

    def entry(self, entry_id: str) -> AnyEntry:
        kind = WRITTEN[self.kind]
        values = {k: v for k, v in self.written().items() if k in kind.__struct_fields__}
        entry = read_entry(kind(id=entry_id, **values), self.house)
        return entry.but(effects=self.effects.effects) if self.effects else entry


def _price(label: str) -> forms.Field:
    return NumberField(0, checking.MAX_PRICE, label=label, required=False, initial=0)


class GiftForm(EntryForm):
    kind = EntryKind.GIFTS
    subjects = ("The user", "The target")

    skill = EnumField(Skill)
    category = Menu(label="Only in the category")
    offered = EnumField(GiftMoment, choices=MOMENTS.items(), label="It is offered")
    dice = Menu(label="That roll gets")
    once_a_scene = forms.BooleanField(label="Only once a scene", required=False)
    xp = _price("XP")
    hp = _price("HP")
    skep = _price("Skep")
    eq = _price("Eq")

    def shown(self, values: dict[str, Any]) -> dict[str, Any]:
        return values | msgspec.structs.asdict(values["price"] or WrittenPrice())

    def menus(self) -> dict[str, Any]:
        categories = [("", "Any")]
        for skill, fields in FIELDS.items():
            own = (each for each in self.house.categories if each.skill is skill)
            categories += group(skill.label, [*fields, *own])
        dice = [("", "no other dice"), *dice_choices(self.initial.get("dice", ""))]
        return {"category": categories, "dice": dice}

    def written(self) -> dict[str, Any]:
        values = self.cleaned_data
        price = WrittenPrice(**{name: values[name] or 0 for name in WrittenPrice.__struct_fields__})
        return values | {
            "price": price,
            "category": values["category"] if values["skill"] in FIELDS else "",
            "dice": values["dice"] if values["offered"] is GiftMoment.BEFORE_ROLL else "",
        }


class HerbForm(EntryForm, TermForm):
    kind = EntryKind.HERBS
    subjects = ("Whoever takes it",)

    terrain = EnumField(Terrain, initial=Terrain.PLAINS)
    faces = forms.TypedMultipleChoiceField(
        choices=[(face, face) for face in range(1, 7)], coerce=int, required=False
    )
    lasts = Menu([("", "at once"), *UNITS], label="How long it works")
    prices = forms.CharField(
        label="Shells for a dose",
        help_text="One price, or a few to choose from, like 2, 3. Empty if nobody buys it.",
        required=False,
    )
    medicinal = forms.BooleanField(label="It is medicinal", required=False)

    def shown(self, values: dict[str, Any]) -> dict[str, Any]:
        prices = ", ".join(map(str, values["prices"]))
        return values | term_values(values["lasts"]) | {"prices": prices}

    def written(self) -> dict[str, Any]:
        prices = re.findall(r"[^\s,;]+", self.cleaned_data["prices"].replace("or", " "))
        if not all(re.fullmatch("[0-9]{1,9}", each) for each in prices):
            raise RuleError("Give whole numbers, like 2, 3.", "prices")
        return self.cleaned_data | {"lasts": self.term(), "prices": tuple(map(int, prices))}


class ProfileForm(EntryForm):
    kind = EntryKind.PROFILES

    entries = forms.CharField(
        label="Its 15 entries",
        help_text="Each is a success like 3/7, with the d6 first, or F for a failure.",
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "1/4 2/3 F …", "spellcheck": "false"}),
    )


class CategoryForm(EntryForm):
    kind = EntryKind.CATEGORIES

    skill = EnumField(Skill, choices=[(skill, skill.label) for skill in FIELDS])


class ConditionForm(EntryForm, TermForm):
    kind = EntryKind.CONDITIONS

    dice = Menu(label="What it does to rolls")
    rolls = Ticks(label="Which rolls", required=False)
    holds = EnumField(
        Mood,
        choices=[("", "None"), *Mood.choices()],
        label="The mood that it holds",
        help_text="Each scene starts in that mood while it lasts.",
        required=False,
    )
    lasts = Menu([*UNTIMED, *UNITS], label="Its usual term")

    def shown(self, values: dict[str, Any]) -> dict[str, Any]:
        dice = BAN if values["bans"] else values["dice"]
        return values | term_values(values["lasts"]) | {"dice": dice}

    def menus(self) -> dict[str, Any]:
        changes = [("", "Nothing"), (BAN, "Bars them"), *dice_choices(self.initial.get("dice", ""))]
        return {"dice": changes, "rolls": scope_choices(self.house)}

    def scope_groups(self) -> Iterator[TickGroup]:
        ticks = {tick.data["value"]: tick for tick in self["rolls"]}
        for name, options in scope_choices(self.house):
            if isinstance(options, list):
                yield TickGroup(name, [ticks[value] for value, _ in options])
            else:
                yield TickGroup("", [ticks[name]])

    def written(self) -> dict[str, Any]:
        change = self.cleaned_data["dice"]
        return self.cleaned_data | {
            "bans": change == BAN,
            "dice": "" if change == BAN else change,
            "rolls": tuple(self.cleaned_data["rolls"] or ()) if change else (),
            "lasts": self.term(),
        }


FORMS = {form.kind: form for form in (GiftForm, HerbForm, ProfileForm, CategoryForm, ConditionForm)}
