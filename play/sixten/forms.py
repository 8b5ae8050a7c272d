from collections.abc import Sequence
from typing import Self

from django import forms
from django.http import QueryDict

from campaigns.forms import EnumField, Form, NameField, NumberField, OnceForm
from campaigns.web.responses import cleaned
from characters.sixten.sheet_forms import ClearForm, HerbForm
from encounters.sixten.forms import SetField
from play.forms import PartyForm
from play.sixten.models import REASON_LENGTH
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import MAX_D10, Pool
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.profiles import LENGTH
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import MAX_STAT, HouseCategory
from rules.sixten.slots import MAX_MEMORY_ARMOR
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.declaring import MOST_FROM_THE_GM, RollAdvantage, RollDeclaration
from rules.sixten.tasks.untrained import MAX_FEET
from rules.sixten.thresholds import MAX_THRESHOLD
from scenes.actions.extras import MAX_NAME

MAX_DAYS = 365


class TaskField(forms.TypedChoiceField):
    def __init__(self, required: bool = True, house: Sequence[HouseCategory] = ()) -> None:
        tasks = {task.key: task for task in catalog.with_house(house)}
        super().__init__(
            choices=[(key, task.name) for key, task in tasks.items()],
            coerce=tasks.__getitem__,
            empty_value=None,
            required=required,
            error_messages={"invalid_choice": "There is no such roll. Choose one from the list."},
        )


class GiftField(forms.TypedChoiceField):
    """One of the book's Gifts, or of those on a sheet."""

    def __init__(self, held: Sequence[AnyGift]) -> None:
        every: tuple[AnyGift, ...] = (*Gift, *held)
        gifts = {gift.value: gift for gift in every}
        super().__init__(
            choices=[(value, gift.label) for value, gift in gifts.items()],
            coerce=gifts.__getitem__,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "That Gift is not on the sheet."},
        )


class DeclarationForm(OnceForm):
    target = forms.IntegerField(required=False)
    angle = forms.TypedMultipleChoiceField(
        choices=RollAdvantage.choices(), coerce=RollAdvantage, required=False
    )
    secret = forms.BooleanField(required=False)

    def __init__(self, task: Task, data: QueryDict, sheet: Sheet | None = None) -> None:
        super().__init__(data)
        self.task = task
        self.fields["gift"] = GiftField(sheet.gifts if isinstance(sheet, Pc) else ())
        for choice in task.choices:
            self.fields[choice.name] = NameField(required=False)

    def declaration(self) -> RollDeclaration:
        """From whatever is valid."""
        self.is_valid()
        values = self.cleaned_data
        posted = (each.name for each in self.task.choices if each.name in self.data)
        choices = {name: values.get(name, "") for name in posted}
        return RollDeclaration(
            task=self.task.key,
            target=values.get("target"),
            choices=choices,
            angles=tuple(values.get("angle", ())),
            gift=values.get("gift"),
        )


class AnyTimeGiftForm(OnceForm):
    gift = forms.CharField(error_messages={"required": "Choose a Gift."})
    target = forms.IntegerField(required=False)


class PickForm(Form):
    place = NumberField(0, MAX_D10)
    dice = SetField()
    use = forms.CharField(required=False)
    target = forms.IntegerField(required=False)


class ChoicesForm(Form):
    """Those of a task that shares a roll."""

    def __init__(self, task: Task, data: QueryDict) -> None:
        super().__init__(data)
        for choice in task.choices:
            if choice.name in data:
                self.fields[choice.name] = NameField(required=False)


class PassForm(Form):
    otherwise = forms.BooleanField(required=False)


class UntrainedForm(OnceForm):
    footing = forms.CharField(required=False)
    distance = NumberField(1, MAX_FEET)


class HuntForm(Form):
    name = NameField(max_length=MAX_NAME)
    deed = NumberField(1, MAX_STAT)
    flees = forms.BooleanField(required=False)


class UsedForm(Form):
    dice = SetField()


class DisasterForm(Form):
    story = NameField(max_length=200, required=False)
    hp = NumberField(0, MAX_THRESHOLD, required=False)
    nothing = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["nothing"] or self.cleaned_data["story"]):
            self.add_error("story", "Say in a few words what goes wrong.")


class AnswerForm(Form):
    decline = forms.BooleanField(required=False)
    memories = NumberField(0, MAX_MEMORY_ARMOR, required=False)


class TakeForm(HerbForm):
    left = forms.IntegerField()
    taker = forms.IntegerField(required=False)


class StageForm(OnceForm):
    kind = EnumField(ConditionKind)
    place = NumberField(0, 9, required=False)


class CallForm(PartyForm):
    task = TaskField()
    rival = forms.IntegerField(required=False)
    rival_task = TaskField(required=False)
    secret = forms.BooleanField(required=False)
    reason = NameField(max_length=REASON_LENGTH, required=False)
    d6 = NumberField(-MOST_FROM_THE_GM, MOST_FROM_THE_GM, required=False)
    d10 = NumberField(-MOST_FROM_THE_GM, MOST_FROM_THE_GM, required=False)

    @property
    def extra_dice(self) -> Pool | None:
        """From whatever is valid."""
        dice = Pool(self.cleaned_data.get("d6") or 0, self.cleaned_data.get("d10") or 0)
        return None if dice == Pool() else dice

    def offering(self, house: Sequence[HouseCategory]) -> Self:
        self.fields["task"] = TaskField(house=house)
        self.fields["rival_task"] = TaskField(required=False, house=house)
        return self


class PullForForm(Form):
    target = forms.IntegerField(required=False)
    place = NumberField(0, LENGTH)

    def __init__(self, data: QueryDict, house: Sequence[HouseCategory]) -> None:
        super().__init__(data)
        self.fields["task"] = TaskField(house=house)


class TimeForm(PartyForm):
    days = NumberField(0, MAX_DAYS)

    def __init__(self, posted: QueryDict) -> None:
        super().__init__(posted)
        self.posted = posted

    def cleared(self, character: int) -> list[Condition]:
        return [
            cleaned(ClearForm({"condition": text}))["condition"]
            for text in self.posted.getlist(f"clear-{character}")
        ]


def key_of(data: QueryDict) -> str:
    key: str = cleaned(OnceForm(data))["key"]
    return key
