"""What a fighter's player, or the GM in her place, does in a round."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, QueryDict

from campaigns import access
from campaigns.access import PEOPLE, View
from campaigns.forms import SwitchForm
from campaigns.http import action, cleaned
from campaigns.models import Seat
from characters.access import played_by
from encounters.models import Round
from encounters.sixten import count_actions, forms, hand_actions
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
    hand_actions.aim(*turn, **cleaned(forms.AimForm(posted)))


@fighters_action
def ready_gift(posted: QueryDict, turn: Turn) -> None:
    hand_actions.ready_gift(*turn, **cleaned(forms.BattleGiftForm(posted)))


@fighters_action
def stand_in(posted: QueryDict, turn: Turn) -> None:
    hand_actions.stand_in(*turn, **cleaned(forms.StandInForm(posted)))


@fighters_action
def roll(posted: QueryDict, turn: Turn) -> None:
    hand_actions.roll(*turn)


@fighters_action
def real_dice(posted: QueryDict, turn: Turn) -> None:
    hand_actions.roll(*turn, **cleaned(forms.FacesForm(posted)))


@fighters_action
def correct_faces(posted: QueryDict, turn: Turn) -> None:
    hand_actions.correct_faces(*turn, **cleaned(forms.FacesForm(posted)))


@fighters_action
def take_sets(posted: QueryDict, turn: Turn) -> None:
    hand_actions.take_sets(*turn, **cleaned(forms.SetsForm(posted)))


@fighters_action
def pair_dice(posted: QueryDict, turn: Turn) -> None:
    hand_actions.pair(*turn, Set(**cleaned(forms.PairForm(posted))))


@fighters_action
def plan_use(posted: QueryDict, turn: Turn) -> None:
    hand_actions.plan_use(*turn, **cleaned(forms.PlannedUseForm(posted)))


@fighters_action
def lock(posted: QueryDict, turn: Turn) -> None:
    hand_actions.lock(*turn)


@fighters_action
def unlock(posted: QueryDict, turn: Turn) -> None:
    hand_actions.unlock(*turn)


@fighters_action
def change_use(posted: QueryDict, turn: Turn, act_id: int) -> None:
    count_actions.change_use(*turn, act_id, **cleaned(forms.UseForm(posted)))


@fighters_action
def approach(posted: QueryDict, turn: Turn) -> None:
    hand_actions.approach(*turn, **cleaned(forms.ApproachForm(posted)))


@fighters_action
def draw_on(posted: QueryDict, turn: Turn) -> None:
    hand_actions.draw_on(*turn, **cleaned(forms.StandInForm(posted)))


@fighters_action
def retract(posted: QueryDict, turn: Turn) -> None:
    hand_actions.retract(*turn, **cleaned(SwitchForm(posted)))


@fighters_action
def turn_to(posted: QueryDict, turn: Turn) -> None:
    count_actions.turn_to(*turn, **cleaned(forms.TurnForm(posted)))


@fighters_action
def hold_ground(posted: QueryDict, turn: Turn, act_id: int) -> None:
    count_actions.hold_ground(*turn, act_id, **cleaned(SwitchForm(posted)))


@fighters_action
def take_exit(posted: QueryDict, turn: Turn) -> None:
    count_actions.take_exit(*turn, **cleaned(forms.ExitForm(posted)))
