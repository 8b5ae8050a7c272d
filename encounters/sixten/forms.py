from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms import Form, NamedField, NameField, NumberField
from campaigns.http import cleaned
from rules.errors import RuleError
from rules.sixten.dice import MAX_D10, Set
from rules.sixten.fight.state import Mishap, Price, Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from rules.sixten.thresholds import MAX_THRESHOLD


class SetsField(forms.Field):
    """Sets as "3/5 5/9"."""

    def to_python(self, value: Any) -> Any:
        try:
            return [Set.parse(word) for word in (value or "").split()]
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


class SetField(SetsField):
    def to_python(self, value: Any) -> Any:
        return next(iter(super().to_python(value)), None)


class AimForm(Form):
    target = forms.IntegerField()


class GiftForm(Form):
    gift = NamedField(Gift, required=False)


class BattleGiftForm(GiftForm):
    hated = forms.IntegerField(required=False)


class StandInForm(Form):
    skill = NamedField(Skill, required=False)


class FacesForm(Form):
    faces = forms.CharField(
        max_length=200, error_messages={"required": "Tap or type the faces that you rolled."}
    )


class SetsForm(Form):
    sets = SetsField(required=False)


class PairForm(Form):
    d6 = NumberField(1, 6)
    d10 = NumberField(1, 10)


class UseForm(Form):
    use = NamedField(Use)
    target = forms.IntegerField(required=False)


class PlannedUseForm(UseForm):
    place = NumberField(0, MAX_D10)
    dice = SetField()


class CountForm(Form):
    beat = SetField()
    to_the_end = forms.BooleanField(required=False)


class MishapForm(Form):
    price = NamedField(Price)
    amount = NumberField(0, MAX_THRESHOLD, required=False)
    story = NameField(max_length=200, required=False)


def mishaps(data: Mapping[str, Any]) -> dict[int, Mishap]:
    """The GM's choice for each collision, whose fields are prefixed with the id of its act."""
    found = {}
    for prefix in [name.removesuffix("-price") for name in data if name.endswith("-price")]:
        if prefix.isdecimal() and len(prefix) < 9:
            values = cleaned(MishapForm(data, prefix=prefix))
            if values["amount"] is None:
                del values["amount"]
            found[int(prefix)] = Mishap(**values)
    return found
