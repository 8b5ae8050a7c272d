"""What a fighter's player, or the GM in their place, does in a round."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict

from campaigns import access
from campaigns.access import PEOPLE, View
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.public_ids import with_true_ids
from encounters.sixten import forms
from encounters.sixten.actions import count_up, submissions
from encounters.sixten.models import Round
from rules.sixten.dice import Set


class Turn(NamedTuple):
    """Who is acting, in which round, and for which fighter."""

    seat: Seat
    round: Round
    character: int


def fighters_action(view: Callable[..., None]) -> View:
    """An action for one fighter, by their player or the GM. Calls `view(posted, turn, …)`."""

    @wraps(view)
    def checked(
        request: HttpRequest, seat: Seat, round_id: int, character_id: int, **arguments: Any
    ) -> None:
        turn = Turn(seat, access.get(seat, Round, round_id), played_by(seat, character_id).pk)
        view(with_true_ids(seat, request.POST), turn, **arguments)

    return action(PEOPLE)(checked)


@fighters_action
def aim(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.AimForm(posted))
    submissions.aim(turn.seat, turn.round, turn.character, **values)


@fighters_action
def ready_gift(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.BattleGiftForm(posted))
    submissions.ready_gift(turn.seat, turn.round, turn.character, **values)


@fighters_action
def stand_in(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.StandInForm(posted))
    submissions.stand_in(turn.seat, turn.round, turn.character, **values)


@fighters_action
def roll(posted: QueryDict, turn: Turn) -> None:
    submissions.roll(turn.seat, turn.round, turn.character)


@fighters_action
def real_dice(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.FacesForm(posted))
    submissions.roll(turn.seat, turn.round, turn.character, **values)


@fighters_action
def correct_faces(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.FacesForm(posted))
    submissions.correct_faces(turn.seat, turn.round, turn.character, **values)


@fighters_action
def take_sets(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.PlanForm(posted))
    submissions.take_sets(turn.seat, turn.round, turn.character, **values)


@fighters_action
def pair_dice(posted: QueryDict, turn: Turn) -> None:
    new = Set(**cleaned(forms.PairForm(posted)))
    submissions.pair(turn.seat, turn.round, turn.character, new)


@fighters_action
def plan_use(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.PlannedUseForm(posted))
    submissions.plan_use(turn.seat, turn.round, turn.character, **values)


@fighters_action
def lock(posted: QueryDict, turn: Turn) -> None:
    submissions.lock(turn.seat, turn.round, turn.character)


@fighters_action
def unlock(posted: QueryDict, turn: Turn) -> None:
    submissions.unlock(turn.seat, turn.round, turn.character)


@fighters_action
def change_use(posted: QueryDict, turn: Turn, act_id: int) -> None:
    values = cleaned(forms.UseForm(posted))
    count_up.change_use(turn.seat, turn.round, turn.character, act_id, **values)


@fighters_action
def approach(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.ApproachForm(posted))
    submissions.approach(turn.seat, turn.round, turn.character, **values)


@fighters_action
def draw_on(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.StandInForm(posted))
    submissions.draw_on(turn.seat, turn.round, turn.character, **values)


@fighters_action
def decline_hate(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(SwitchForm(posted))
    submissions.decline_hate(turn.seat, turn.round, turn.character, **values)


@fighters_action
def choose_gift(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.EarnedGiftForm(posted))
    submissions.choose_gift(turn.seat, turn.round, turn.character, **values)


@fighters_action
def retract(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(SwitchForm(posted))
    submissions.retract(turn.seat, turn.round, turn.character, **values)


@fighters_action
def turn_to(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.TurnForm(posted))
    count_up.turn_to(turn.seat, turn.round, turn.character, **values)


@fighters_action
def hold_ground(posted: QueryDict, turn: Turn, act_id: int) -> None:
    values = cleaned(SwitchForm(posted))
    count_up.hold_ground(turn.seat, turn.round, turn.character, act_id, **values)


@fighters_action
def take_exit(posted: QueryDict, turn: Turn) -> None:
    values = cleaned(forms.ExitForm(posted))
    count_up.take_exit(turn.seat, turn.round, turn.character, **values)
