"""What only the GM does to a round."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from encounters.forms import lineup
from encounters.sixten import forms
from encounters.sixten.actions import count_up, setup, submissions
from encounters.sixten.models import Round
from rules.sixten.fight.movement import YARD
from scenes.models import Scene


@action(GM)
def play_defaults(request: HttpRequest, seat: Seat, round_id: int) -> None:
    submissions.play_defaults(seat, access.get(seat, Round, round_id))


@action(GM)
def count_on(request: HttpRequest, seat: Seat, round_id: int) -> None:
    count_up.count_on(
        seat,
        access.get(seat, Round, round_id),
        **cleaned(forms.CountForm(request.POST)),
        mishaps=forms.mishaps(request.POST),
        memories=forms.memories(request.POST),
        named_memories=forms.named_memories(request.POST),
    )


@action(GM)
def next_round(request: HttpRequest, seat: Seat, round_id: int) -> None:
    count_up.next_round(seat, access.get(seat, Round, round_id))


@action(GM)
def recast(request: HttpRequest, seat: Seat, round_id: int) -> None:
    setup.change_conflict(
        seat, access.get(seat, Round, round_id), forms.encounter_setup(request.POST)
    )


@action(GM)
def set_gap(request: HttpRequest, seat: Seat, round_id: int) -> None:
    current = access.get(seat, Round, round_id)
    setup.set_gap(seat, current, cleaned(forms.GapForm(request.POST))["gap"] * YARD)


@action(GM)
def obscure(request: HttpRequest, seat: Seat, round_id: int) -> None:
    setup.obscure(seat, access.get(seat, Round, round_id), **cleaned(SwitchForm(request.POST)))


@action(GM)
def set_tongue(request: HttpRequest, seat: Seat, round_id: int) -> None:
    current = access.get(seat, Round, round_id)
    setup.set_tongue(seat, current, **cleaned(forms.TongueForm(request.POST)))


@action(GM)
def set_footing(request: HttpRequest, seat: Seat, round_id: int, character_id: int) -> None:
    current = access.get(seat, Round, round_id)
    setup.set_footing(seat, current, character_id, **cleaned(forms.FootingForm(request.POST)))


@action(GM)
def correct_stance(request: HttpRequest, seat: Seat, round_id: int, character_id: int) -> None:
    current = access.get(seat, Round, round_id)
    setup.correct_stance(seat, current, character_id, **cleaned(forms.FigureForm(request.POST)))


@action(GM)
def correct_set(
    request: HttpRequest, seat: Seat, round_id: int, character_id: int, act_id: int
) -> None:
    current = access.get(seat, Round, round_id)
    setup.correct_set(seat, current, character_id, act_id, **cleaned(forms.DiceForm(request.POST)))


@action(GM)
def start_encounter(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    setup.start_encounter(seat, scene, forms.encounter_setup(request.POST), lineup(request.POST))
