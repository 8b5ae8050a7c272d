from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.models import Character
from rules.wording import counted
from scenes.models import Appearance
from scenes.sixten import forms
from scenes.sixten.actions import fates, moods, profiles
from scenes.views.decorators import plan_action


@plan_action
def deal_profiles(request: HttpRequest, seat: Seat) -> str:
    dealt = profiles.deal_profiles(seat)
    return f"{counted(dealt, 'profile')} dealt." if dealt else "No GMC is waiting for a profile."


@plan_action
def pin(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    profiles.pin(seat, appearance, **cleaned(forms.PinForm(request.POST)))


@plan_action
def set_bystander(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    profiles.set_bystander(seat, appearance, cleaned(SwitchForm(request.POST))["on"])


@plan_action
def set_waiver(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    profiles.set_waiver(seat, appearance, **cleaned(forms.WaiverForm(request.POST)))


@action(GM)
def plan_mood(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    moods.plan_mood(seat, appearance, **cleaned(forms.PlannedMoodForm(request.POST)))


@action(PEOPLE)
def choose_mood(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    if not (seat.is_gm or appearance.scene.started):
        raise Http404  # the table does not know of that scene yet
    played_by(seat, appearance.character_id)
    moods.choose_mood(seat, appearance, **cleaned(forms.MoodForm(request.POST)))


@action(GM)
def decline_rhapsody(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    moods.decline_rhapsody(seat, access.get(seat, Appearance, appearance_id))


@action(GM)
def force_mood(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    moods.force_mood(seat, character, **cleaned(forms.MoodForm(request.POST)))


@action(GM)
def switch_situation(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    profiles.switch_situation(seat, appearance, **cleaned(SwitchForm(request.POST)))


@action(PEOPLE)
def meet_fate(request: HttpRequest, seat: Seat, character_id: int) -> None:
    fates.meet_fate(seat, played_by(seat, character_id), **cleaned(forms.FateForm(request.POST)))


@action(GM)
def pull(request: HttpRequest, seat: Seat, appearance_id: int) -> str:
    appearance = access.get(seat, Appearance, appearance_id)
    return profiles.pull(seat, appearance, **cleaned(forms.PullForm(request.POST)))
