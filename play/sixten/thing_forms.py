"""The forms for herbs that change hands, meals, listed conditions, and ships."""

from collections.abc import Iterable
from typing import Self

from django import forms

from campaigns.forms import EnumField, Form, NameField, NumberField
from characters.sixten.sheet_forms import LISTED_CONDITIONS, TERMS
from play.sixten.stored import SlipStage
from rules.errors import RuleError
from rules.sixten.conditions import Condition, ConditionDuration, HouseCondition
from rules.sixten.repairables import Damage


class HowForm(Form):
    """How a dose gets to whoever it is for. With nothing posted, it is offered openly."""

    how = forms.ChoiceField(choices=[("slip", "Slip"), ("hand", "Hand over")], required=False)


class SlipAnswerForm(Form):
    seen = EnumField(SlipStage)
    to = EnumField(SlipStage)


class MealsForm(Form):
    number = NumberField(1, 999)
    eat = forms.BooleanField(required=False)


class ListedConditionForm(Form):
    term = forms.ChoiceField(choices=[(name, name) for name in TERMS], required=False)
    secret = forms.BooleanField(required=False)

    def among(self, house: Iterable[HouseCondition]) -> Self:
        listed = {each.value: each for each in (*LISTED_CONDITIONS, *(own.usual for own in house))}
        self.fields["listed"] = forms.TypedChoiceField(
            choices=[(value, each.terms.name) for value, each in listed.items()],
            coerce=listed.get,
            error_messages={
                "required": "Choose a condition.",
                "invalid_choice": "That condition is not in the house rules.",
            },
        )
        return self

    def condition(self) -> Condition:
        values = self.cleaned_data
        usual: Condition = values["listed"].but(secret=values["secret"])
        if not values["term"]:
            return usual
        minutes, lasts = TERMS[values["term"]]
        if lasts is ConditionDuration.ROLL and (usual.terms.bans or not usual.terms.scopes):
            raise RuleError(
                f"No roll would end “{usual.terms.name}”. Give it another term.", "term"
            )
        return usual.but(minutes=minutes, lasts=lasts or ConditionDuration.ON)


class ThingForm(Form):
    name = NameField(required=False)
    damage = EnumField(Damage, required=False)
    remove = forms.BooleanField(required=False)
