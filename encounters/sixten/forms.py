from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms import EnumField, Form, NameField, NumberField
from campaigns.web.responses import cleaned
from encounters.sixten.actions.setup import EncounterSetup
from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.dice import MAX_D10, Set
from rules.sixten.fight.movement import YARD
from rules.sixten.fight.outcomes import CollisionCost, CollisionRuling
from rules.sixten.fight.overrides import FighterCounter, Footing
from rules.sixten.fight.state import Chase, Conflict, Exit
from rules.sixten.fight.uses import Use
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from rules.sixten.slots import MAX_MEMORY_ARMOR
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold

MAX_YARDS = 9999
MAX_TEXT = 120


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


class TurnForm(Form):
    target = forms.IntegerField(required=False)


class ApproachForm(Form):
    approach = NameField()


class ExitForm(Form):
    exit = EnumField(Exit, required=False)


class GiftForm(Form):
    gift = EnumField(Gift, required=False)


class EarnedGiftForm(Form):
    gift = NameField(required=False)


class BattleGiftForm(EarnedGiftForm):
    hated = forms.IntegerField(required=False)


class StandInForm(Form):
    skill = EnumField(Skill, required=False)


class FacesForm(Form):
    faces = forms.CharField(
        max_length=200, error_messages={"required": "Tap or type the faces that you rolled."}
    )


class SetsForm(Form):
    sets = SetsField(required=False)


class PlanForm(SetsForm):
    guard = NumberField(0, MAX_D10, required=False)


class PairForm(Form):
    d6 = NumberField(1, 6)
    d10 = NumberField(1, 10)


class UseField(EnumField):
    """A use, and after a colon any task or category that it shares the roll with."""

    def clean(self, value: Any) -> Any:
        use, _, purpose = (value or "").partition(":")
        return super().clean(use), purpose


class UseForm(Form):
    use = UseField(Use)
    target = forms.IntegerField(required=False)
    text = NameField(max_length=MAX_TEXT, required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "use" in values:
            values["use"], values["purpose"] = values["use"]
        return values


class PlannedUseForm(UseForm):
    place = NumberField(0, MAX_D10)
    dice = SetField()


class CountForm(Form):
    beat = forms.CharField()
    to_the_end = forms.BooleanField(required=False)
    defaults = forms.BooleanField(required=False)


class MishapForm(Form):
    price = EnumField(CollisionCost)
    amount = NumberField(0, MAX_THRESHOLD, required=False)
    story = NameField(max_length=200, required=False)
    threshold = EnumField(Threshold, required=False)


class MemoriesForm(Form):
    memories = NumberField(0, MAX_MEMORY_ARMOR)


def _ids(data: Mapping[str, Any], field: str) -> list[int]:
    prefixes = [name.removesuffix(f"-{field}") for name in data if name.endswith(f"-{field}")]
    return [int(prefix) for prefix in prefixes if prefix.isdecimal() and len(prefix) < 18]


def _by_id(data: Mapping[str, Any], form: type[Form], field: str) -> dict[int, dict[str, Any]]:
    """The values of each copy of a form whose fields are prefixed with an id."""
    return {pk: cleaned(form(data, prefix=str(pk))) for pk in _ids(data, field)}


def mishaps(data: Mapping[str, Any]) -> dict[int, CollisionRuling]:
    """The GM's choice for each collision, by its act. A blank amount is the usual one."""
    return {
        act: CollisionRuling(**values | {"threshold": values["threshold"] or Threshold.HP})
        for act, values in _by_id(data, MishapForm, "price").items()
    }


def memories(data: Mapping[str, Any]) -> dict[int, int]:
    """How many the GM accepts, by listener."""
    found = _by_id(data, MemoriesForm, "memories")
    return {listener: values["memories"] for listener, values in found.items()}


def named_memories(data: QueryDict) -> dict[int, list[str]]:
    """The texts of those that the GM accepts, by listener."""
    return {listener: data.getlist(f"{listener}-memory") for listener in _ids(data, "memory")}


class ConflictForm(Form):
    conflict = EnumField(Conflict, required=False)


class ChaseForm(Form):
    quarry = EnumField(Side)
    lead = NumberField(1, MAX_YARDS)
    escape = NumberField(1, MAX_YARDS)
    quarry_on = EnumField(Footing, required=False)
    pursuers_on = EnumField(Footing, required=False)
    obscured = forms.BooleanField(required=False)


def encounter_setup(data: Mapping[str, Any]) -> EncounterSetup:
    conflict = cleaned(ConflictForm(data))["conflict"] or Conflict.BATTLE
    if conflict is not Conflict.CHASE:
        return EncounterSetup(conflict)
    values = cleaned(ChaseForm(data))
    lead = values["lead"] * YARD
    chase = Chase(values["quarry"], lead, values["escape"] * YARD, values["obscured"])
    return EncounterSetup(conflict, chase, values["quarry_on"], values["pursuers_on"])


class GapForm(Form):
    gap = NumberField(0, MAX_YARDS)


class TongueForm(Form):
    tongue = NameField(required=False)


class FootingForm(Form):
    footing = EnumField(Footing)


class FigureForm(Form):
    figure = EnumField(FighterCounter)
    value = NumberField(0, 99)


class DiceForm(Form):
    dice = SetField(error_messages={"required": "Type the set, like 3/7."})


class ConsequenceForm(Form):
    sentence = forms.CharField(error_messages={"required": "Choose what happens."})
    story = NameField(required=False)
