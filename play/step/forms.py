from django import forms

from campaigns.forms import EnumField, IdsField, NameField, NumberField, OnceForm
from encounters.step.forms import FacesForm, TaskForm
from play.clock.forms import DowntimeClockForm
from play.forms import PartyForm
from rules.step.hazards import Source
from rules.step.house_tables import MAX_DIFFICULTY
from rules.step.tables import DamageType
from rules.step.tasks import CONTESTS, WILL_TESTS, StepTask, StepTaskKind

MAX_DAYS = 365


class RollForm(TaskForm, FacesForm, OnceForm):
    secret = forms.BooleanField(required=False)


class WhoForm(OnceForm):
    who = IdsField(error_messages={"required": "Tick at least one."})
    real = forms.BooleanField(required=False)  # the GM will key in the dice


class _CalledForm(TaskForm, WhoForm):
    secret = forms.BooleanField(required=False)


class CallForm(_CalledForm):
    kind = EnumField(
        StepTaskKind, choices=[(each, each) for each in (StepTaskKind.TASK, *WILL_TESTS)]
    )
    hidden = forms.BooleanField(required=False)

    @property
    def called(self) -> StepTask:
        values = self.cleaned_data
        task = self.task.but(kind=values["kind"], hidden=values["hidden"])
        if task.kind in WILL_TESTS:
            return task.but(trait=StepTask().trait, attribute=None)
        return task


class ContestForm(_CalledForm):
    kind = EnumField(StepTaskKind, choices=[(each, each) for each in CONTESTS])
    rival = forms.IntegerField(error_messages={"required": "Choose who resists."})
    rival_trait = NameField(required=False)


class HazardForm(WhoForm):
    source = EnumField(Source)
    number = NumberField(1, MAX_DIFFICULTY)
    harm = EnumField(DamageType, required=False)
    burns = forms.BooleanField(required=False)


class RestForm(PartyForm, DowntimeClockForm):
    who = IdsField(required=False)
    days = NumberField(1, MAX_DAYS)
