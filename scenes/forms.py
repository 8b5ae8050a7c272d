from django import forms

from campaigns.forms import Form, NamedField, NameField
from rules.sixten.dealing import Rule
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile


class TitleForm(Form):
    title = NameField(error_messages={"required": "Give the scene a title."})


class MoveForm(Form):
    before = forms.IntegerField()


class CastForm(Form):
    character = forms.IntegerField(error_messages={"required": "Choose who to add."})


class MoodForm(Form):
    mood = NamedField(Mood)


class PlannedMoodForm(Form):
    mood = NamedField(Mood, required=False)
    forced = forms.BooleanField(required=False)


class PinForm(Form):
    profile = NamedField(Profile, required=False)


class SwitchForm(Form):
    on = forms.BooleanField(required=False)


class WaiverForm(SwitchForm):
    rule = NamedField(Rule)
