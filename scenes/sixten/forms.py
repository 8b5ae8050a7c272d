"""The forms for moods, profiles and fates."""

from django import forms

from campaigns.forms import EnumField, Form, NumberField, SwitchForm
from rules.sixten.conditions import FATES, ConditionKind
from rules.sixten.dealing import NoRepeatRule
from rules.sixten.moods import Mood
from rules.sixten.profiles import LENGTH
from rules.sixten.skills import Stat


class PullForm(Form):
    stat = EnumField(Stat)
    flawed = forms.BooleanField(required=False)
    place = NumberField(0, LENGTH)


class FateForm(Form):
    fate = EnumField(ConditionKind, choices=[(fate, fate) for fate in FATES], required=False)


class MoodForm(Form):
    mood = EnumField(Mood)


class PlannedMoodForm(Form):
    mood = EnumField(Mood, required=False)
    forced = forms.BooleanField(required=False)


class PinForm(Form):
    profile = forms.CharField(required=False)  # the action looks it up, under the lock
    at_random = forms.BooleanField(required=False)


class WaiverForm(SwitchForm):
    rule = EnumField(NoRepeatRule)
