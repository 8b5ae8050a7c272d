"""What only the GM does to a round."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.http import action, cleaned
from campaigns.models import Seat
from encounters.models import Round
from encounters.sixten import count_actions, forms, hand_actions, setting
from rules.sixten.fight.moving import YARD


@action(GM)
def play_defaults(request: HttpRequest, seat: Seat, round_id: int) -> None:
    hand_actions.play_defaults(seat, access.get(seat, Round, round_id))


@action(GM)
def count_on(request: HttpRequest, seat: Seat, round_id: int) -> None:
    count_actions.count_on(
        seat,
        access.get(seat, Round, round_id),
        **cleaned(forms.CountForm(request.POST)),
        mishaps=forms.mishaps(request.POST),
        memories=forms.memories(request.POST),
    )


@action(GM)
def next_round(request: HttpRequest, seat: Seat, round_id: int) -> None:
    count_actions.next_round(seat, access.get(seat, Round, round_id))


@action(GM)
def recast(request: HttpRequest, seat: Seat, round_id: int) -> None:
    setting.recast(seat, access.get(seat, Round, round_id), forms.setting(request.POST))


@action(GM)
def set_gap(request: HttpRequest, seat: Seat, round_id: int) -> None:
    named = access.get(seat, Round, round_id)
    setting.set_gap(seat, named, cleaned(forms.GapForm(request.POST))["gap"] * YARD)


@action(GM)
def set_footing(request: HttpRequest, seat: Seat, round_id: int, character_id: int) -> None:
    named = access.get(seat, Round, round_id)
    setting.set_footing(seat, named, character_id, **cleaned(forms.FootingForm(request.POST)))


@action(GM)
def correct_stance(request: HttpRequest, seat: Seat, round_id: int, character_id: int) -> None:
    named = access.get(seat, Round, round_id)
    setting.correct_stance(seat, named, character_id, **cleaned(forms.FigureForm(request.POST)))


@action(GM)
def correct_set(
    request: HttpRequest, seat: Seat, round_id: int, character_id: int, act_id: int
) -> None:
    named = access.get(seat, Round, round_id)
    setting.correct_set(seat, named, character_id, act_id, **cleaned(forms.DiceForm(request.POST)))
