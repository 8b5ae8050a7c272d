"""The rows in which a GM writes what a Gift, a herb or a GMC's ability does."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django import forms

from campaigns.forms import EnumField, Form
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.house import notation
from rules.sixten.house.checking import MAX_EFFECTS, MAX_MINUTES
from rules.sixten.house.copies import with_removed
from rules.sixten.house.effect import HouseEffect
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written_effect import (
    BOOK_CONDITIONS,
    READS,
    Verb,
    WrittenEffect,
    by_value,
    read_effect,
    write_effect,
)
from rules.sixten.moods import Mood
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.thresholds import Threshold

BAN = "ban"
VERBS = {
    "": "(no effect)",
    Verb.LOSES: "loses",
    Verb.REGAINS: "regains",
    Verb.LOSES_HALF: "loses half their",
    Verb.REGAINS_ALL: "regains all their",
    Verb.BECOMES: "becomes",
    Verb.STARTS_NEXT_SCENE: "starts the next scene",
    Verb.GAINS: "gains the condition",
    Verb.GAINS_NEW: "gains a new condition",
    Verb.IS_RID_OF: "is rid of",
    Verb.NEXT_ROLL: "makes the next roll with",
}
USUAL_DICE = (
    *(Pool(d6=number) for number in (1, 2, 3, -1, -2, -3)),
    *(Pool(d10=number) for number in (1, 2, -1, -2)),
    *(Pool(d6, d10) for d6 in (1, -1) for d10 in (1, -1)),
)
UNITS = [(f"{unit}s", f"{unit}s") for unit in reversed(notation.UNITS)]
UNTIMED = [
    ("until cleared", "until it is cleared"),
    ("one roll", "for one roll"),
    ("this scene", "for the scene"),
]

Choices = list[tuple[str, Any]]


class Menu(forms.CharField):
    """The rules read and refuse what is sent, so an old page gets their message."""

    def __init__(self, choices: Iterable[tuple[str, Any]] = (), **options: Any) -> None:
        super().__init__(**{"required": False, **options}, widget=forms.Select(choices=choices))


def dice_choices(current: str = "") -> Choices:
    """A file can hold dice that the menu would not offer."""
    pools = dict.fromkeys([*USUAL_DICE, notation.modifier("" if current == BAN else current)])
    return [(notation.modifier_text(each), each.as_modifier) for each in pools if each != Pool()]


def group(name: str, members: Iterable[Any]) -> Choices:
    options = [(each.value, each.label) for each in members]
    return [(name, options)] if options else []


def scope_choices(house: HouseEntries) -> Choices:
    return [
        (notation.ALL_ROLLS, "all rolls"),
        *group("Stats", Stat),
        *group("Skills", Skill),
        *group("This campaign’s categories", house.categories),
        *group("Categories", CategoryKind),
    ]


def term_values(text: str) -> dict[str, Any]:
    """What the fields `count` and `lasts` hold for a term."""
    count, _, unit = text.partition(" ")
    if count.isdecimal():
        return {"count": int(count), "lasts": unit.removesuffix("s") + "s"}
    return {"lasts": text}


class TermForm(Form):
    """A menu `lasts`, with a number `count` that it reads if a unit of time is chosen."""

    count = forms.CharField(
        label="How many",
        required=False,
        initial=1,
        widget=forms.NumberInput({"min": 1, "max": MAX_MINUTES, "aria-label": "How many"}),
    )

    def term(self) -> str:
        lasts: str = self.cleaned_data.get("lasts", "")
        timed = lasts in dict(UNITS)
        return f"{self.cleaned_data.get('count', '')} {lasts}".strip() if timed else lasts


class EffectForm(TermForm):
    """Every field is posted, and only those of the chosen verb are read."""

    who = Menu(label="Who")
    does = EnumField(Verb, choices=VERBS.items(), label="What happens", required=False)
    amount = forms.CharField(label="Points, or dice like 1d6", required=False, initial="1")
    threshold = EnumField(
        Threshold, choices=[(each, each.short) for each in Threshold], required=False
    )
    mood = EnumField(Mood, required=False)
    condition = Menu(label="Condition")
    name = forms.CharField(label="The condition’s name", required=False)
    dice = Menu(label="Dice")
    change = Menu(label="What it does to rolls")
    rolls = Menu(label="Which rolls")
    lasts = Menu([("", "for its usual term"), *UNTIMED, *UNITS], label="How long")

    def __init__(
        self,
        data: Any,
        prefix: str,
        house: HouseEntries,
        effect: HouseEffect | None,
        subjects: Sequence[str],
    ) -> None:
        initial = _values(effect) if effect else {}
        if data is not None and not data.get(f"{prefix}-does"):  # it is spare, or was removed
            data, initial = None, {}
        super().__init__(data, prefix=prefix, initial=initial)
        self.house = house
        self.effect: HouseEffect | None = None
        self.has_target = len(subjects) > 1
        self.subject = subjects[0]
        book = set(BOOK_CONDITIONS)
        if effect and effect.condition and effect.condition.kind is not ConditionKind.CUSTOM:
            book.add(effect.condition.kind)
        menus: dict[str, Choices] = {
            "who": list(zip(("", "target"), subjects, strict=False)),
            "condition": [
                *group("This campaign’s", house.conditions),
                *group("The book’s", sorted(book, key=lambda each: each.label)),
            ],
            "dice": dice_choices(initial.get("dice", "")),
            "change": [
                ("", "no change to rolls"),
                (BAN, "a ban"),
                *dice_choices(initial.get("change", "")),
            ],
            "rolls": scope_choices(house),
        }
        for name, choices in menus.items():
            self.fields[name].widget.choices = choices
        for name, field in self.fields.items():
            field.widget.attrs |= {"aria-label": self[name].label, "autocomplete": "off"}
        self.fields["amount"].widget.attrs["placeholder"] = "2, or 1d6"
        self.fields["name"].widget.attrs["placeholder"] = "Its name"

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors or not values["does"]:
            return
        if values["does"] is Verb.GAINS_NEW:
            change = values["change"]
            values["bans"] = change == BAN
            values["dice"] = "" if change == BAN else change
            values["rolls"] = values["rolls"] if change else ""
        values["lasts"] = self.term()
        written = WrittenEffect(
            does=values["does"],
            on_target=self.has_target and bool(values["who"]),
            **{name: values[name] for name in READS[values["does"]]},
        )
        with self.refusals():
            self.effect = read_effect(written, self.house)


def _values(effect: HouseEffect) -> dict[str, Any]:
    written = write_effect(effect, by_value)
    values = {name: value for name, value in msgspec.structs.asdict(written).items() if value}
    if written.does is Verb.GAINS_NEW:
        values["change"] = BAN if written.bans else values.pop("dice", "")
    return values | term_values(written.lasts) | {"who": "target" if written.on_target else ""}


class EffectRows:
    """Show them with `characters/sixten/_effects.html`, whose script hides the spare ones.

    `subjects` word the user and the target. With only one, there is no target to choose.
    """

    def __init__(
        self,
        data: Any,
        house: HouseEntries,
        initial: Sequence[HouseEffect] = (),
        subjects: Sequence[str] = ("The user", "The target"),
        prefix: str = "effect",
    ) -> None:
        self.is_bound = data is not None
        house = with_removed(house, tuple(initial))
        effects = [*initial, *[None] * (MAX_EFFECTS - len(initial))]
        self.rows = [
            EffectForm(data, f"{prefix}{place}", house, effect, subjects)
            for place, effect in enumerate(effects, 1)
        ]

    def is_valid(self) -> bool:
        return self.is_bound and not any(row.errors for row in self.rows)

    @property
    def effects(self) -> tuple[HouseEffect, ...]:
        """Once they have been found valid."""
        return tuple(row.effect for row in self.rows if row.effect)
