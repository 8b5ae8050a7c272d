"""The rows in which a GM writes what a Step ability does."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from abilities.game import SUBJECTS
from campaigns.forms import EnumField, Form, NameField
from rules.abilities import MAX_EFFECTS, MAX_NAME
from rules.step import ability_effects
from rules.step.abilities import StepEffect, StepEffectKind
from rules.step.ability_effects import NAMED, OF_A_TYPE, RANGES
from rules.step.tables import DamageType


class EffectForm(Form):
    """Every field is posted, and only those of the chosen kind are read."""

    who = forms.ChoiceField(choices=list(zip(("", "other"), SUBJECTS, strict=True)), required=False)
    does = EnumField(
        StepEffectKind,
        label="What happens",
        choices=[("", "(no effect)"), *StepEffectKind.choices()],
        required=False,
    )
    name = NameField(label="The condition’s name", max_length=MAX_NAME, required=False)
    number = forms.IntegerField(label="The number", initial=1, required=False)
    steps = forms.IntegerField(label="The Steps that it adds", initial=-1, required=False)
    harm = EnumField(
        DamageType,
        label="The type of damage",
        choices=[(each.value, each.value) for each in DamageType],
        required=False,
    )
    lasts = forms.ChoiceField(
        label="How long",
        choices=[
            ("", "until it is cleared"),
            ("scene", "for the scene"),
            ("hours", "for some hours"),
        ],
        required=False,
    )
    hours = forms.IntegerField(label="How many hours", initial=1, required=False)

    def __init__(self, data: QueryDict | None, prefix: str, effect: StepEffect | None) -> None:
        super().__init__(data, prefix=prefix, initial=_values(effect) if effect else {})
        self.effect: StepEffect | None = None
        self.fields["name"].widget.attrs["placeholder"] = "Its name"
        for name, field in self.fields.items():
            field.widget.attrs |= {"aria-label": self[name].label, "autocomplete": "off"}

    def clean(self) -> None:
        values = self.cleaned_data
        kind = values.get("does")
        if self.errors or not kind:
            return
        number = (values["steps"] or 0) if kind in NAMED else values["number"]
        if number is None:
            self.add_error("number", "Give a number.")
            return
        lasts = values["lasts"] if kind is StepEffectKind.CONDITION else ""
        if lasts == "hours" and not values["hours"]:
            self.add_error("hours", "Give the number of hours.")
            return
        effect = StepEffect(
            kind,
            number=number if kind in RANGES else 0,
            harm=(values["harm"] if kind in OF_A_TYPE else None) or DamageType.BLOWS,
            name=values["name"] if kind in NAMED else "",
            for_the_scene=lasts == "scene",
            hours=values["hours"] if lasts == "hours" else 0,
            on_other=bool(values["who"]),
        )
        with self.refusals():
            ability_effects.check(effect)
            self.effect = effect


def _values(effect: StepEffect) -> dict[str, object]:
    term = "hours" if effect.hours else ""
    return {
        "steps" if effect.kind in NAMED else "number": effect.number,
        "name": effect.name,
        "harm": effect.harm,
        "who": "other" if effect.on_other else "",
        "does": effect.kind,
        "lasts": "scene" if effect.for_the_scene else term,
        "hours": effect.hours or 1,
    }


class EffectRows:
    def __init__(self, data: QueryDict | None, initial: Sequence[StepEffect]) -> None:
        effects = [*initial, *[None] * (MAX_EFFECTS - len(initial))]
        self.rows = [
            EffectForm(data, f"effect{place}", effect) for place, effect in enumerate(effects, 1)
        ]

    def is_valid(self) -> bool:
        return all(row.is_valid() for row in self.rows)

    @property
    def effects(self) -> tuple[StepEffect, ...]:
        return tuple(row.effect for row in self.rows if row.effect)
