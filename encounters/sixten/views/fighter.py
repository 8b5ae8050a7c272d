"""What a fighter's player, or the GM in her place, does in a round."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, QueryDict

from campaigns import access
from campaigns.access import PEOPLE, View
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from encounters.sixten import forms
from encounters.sixten.actions import count_up, submissions
from encounters.sixten.models import Round
from rules.sixten.dice import Set

Turn = tuple[Seat, Round, int]


def fighters_action(view: Callable[..., None]) -> View:
    """An action for one fighter, by her player or the GM: `view(posted, (seat, round, id))`."""

    @wraps(view)
    def checked(
        request: HttpRequest, seat: Seat, round_id: int, character_id: int, **arguments: Any
    ) -> None:
        turn = seat, access.get(seat, Round, round_id), played_by(seat, character_id).pk
        view(request.POST, turn, **arguments)

    return action(PEOPLE)(checked)


@fighters_action
def aim(posted: QueryDict, turn: Turn) -> None:
    submissions.aim(*turn, **cleaned(forms.AimForm(posted)))


@fighters_action
def ready_gift(posted: QueryDict, turn: Turn) -> None:
    submissions.ready_gift(*turn, **cleaned(forms.BattleGiftForm(posted)))


@fighters_action
def stand_in(posted: QueryDict, turn: Turn) -> None:
    submissions.stand_in(*turn, **cleaned(forms.StandInForm(posted)))


@fighters_action
def roll(posted: QueryDict, turn: Turn) -> None:
    submissions.roll(*turn)


@fighters_action
def real_dice(posted: QueryDict, turn: Turn) -> None:
    submissions.roll(*turn, **cleaned(forms.FacesForm(posted)))


@fighters_action
def correct_faces(posted: QueryDict, turn: Turn) -> None:
    submissions.correct_faces(*turn, **cleaned(forms.FacesForm(posted)))


@fighters_action
def take_sets(posted: QueryDict, turn: Turn) -> None:
    submissions.take_sets(*turn, **cleaned(forms.SetsForm(posted)))


@fighters_action
def pair_dice(posted: QueryDict, turn: Turn) -> None:
    submissions.pair(*turn, Set(**cleaned(forms.PairForm(posted))))


@fighters_action
def plan_use(posted: QueryDict, turn: Turn) -> None:
    submissions.plan_use(*turn, **cleaned(forms.PlannedUseForm(posted)))


@fighters_action
def lock(posted: QueryDict, turn: Turn) -> None:
    submissions.lock(*turn)


@fighters_action
def unlock(posted: QueryDict, turn: Turn) -> None:
    submissions.unlock(*turn)


@fighters_action
def change_use(posted: QueryDict, turn: Turn, act_id: int) -> None:
    count_up.change_use(*turn, act_id, **cleaned(forms.UseForm(posted)))


@fighters_action
def approach(posted: QueryDict, turn: Turn) -> None:
    submissions.approach(*turn, **cleaned(forms.ApproachForm(posted)))


@fighters_action
def draw_on(posted: QueryDict, turn: Turn) -> None:
    submissions.draw_on(*turn, **cleaned(forms.StandInForm(posted)))


@fighters_action
def retract(posted: QueryDict, turn: Turn) -> None:
    submissions.retract(*turn, **cleaned(SwitchForm(posted)))


@fighters_action
def turn_to(posted: QueryDict, turn: Turn) -> None:
    count_up.turn_to(*turn, **cleaned(forms.TurnForm(posted)))


@fighters_action
def hold_ground(posted: QueryDict, turn: Turn, act_id: int) -> None:
    count_up.hold_ground(*turn, act_id, **cleaned(SwitchForm(posted)))


@fighters_action
def take_exit(posted: QueryDict, turn: Turn) -> None:
    count_up.take_exit(*turn, **cleaned(forms.ExitForm(posted)))
