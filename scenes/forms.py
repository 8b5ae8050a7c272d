from django import forms

from campaigns.forms import Form, NamedField, NameField, NumberField, OnceForm, SwitchForm
from rules.sixten.conditions import FATES, Kind
from rules.sixten.dealing import Rule
from rules.sixten.gmcs import STOCK
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.scene import Side
from scenes.models import MAX_CAST
from scenes.sixten.extras import MAX_NAME


class TitleForm(Form):
    title = NameField(error_messages={"required": "Give the scene a title."})


class MoveForm(Form):
    before = forms.IntegerField()


class MaskForm(Form):
    hidden = forms.BooleanField(required=False)
    alias = NameField(required=False)


class SideForm(Form):
    side = NamedField(Side)


class CastForm(MaskForm):
    character = forms.IntegerField(error_messages={"required": "Choose who to add."})
    side = NamedField(Side, required=False)


class ExtrasForm(OnceForm):
    number = NumberField(1, MAX_CAST)
    name = NameField(required=False, max_length=MAX_NAME)
    like = forms.RegexField(rf"^({'|'.join(STOCK)}|[0-9]{{1,18}})\Z")
    hidden = forms.BooleanField(required=False)
    side = NamedField(Side, required=False)


class FateForm(Form):
    fate = NamedField(Kind, choices=[(fate, fate) for fate in FATES], required=False)


class MoodForm(Form):
    mood = NamedField(Mood)


class PlannedMoodForm(Form):
    mood = NamedField(Mood, required=False)
    forced = forms.BooleanField(required=False)


class PinForm(Form):
    profile = NamedField(Profile, required=False)


class WaiverForm(SwitchForm):
    rule = NamedField(Rule)
