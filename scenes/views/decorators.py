from functools import wraps
from typing import Any

from django.http import HttpRequest

from campaigns.access import GM, View
from campaigns.models import Seat
from campaigns.web.responses import ActionView, action
from scenes.game import Answer, scenes_of


def plan_action(view: ActionView) -> View:
    """A GM's action that changes the plan of scenes, in which the game has a say."""

    @wraps(view)
    def through_the_game(request: HttpRequest, seat: Seat, **arguments: Any) -> Answer:
        run = scenes_of(seat.campaign).run_plan_view
        return run(request, seat, lambda: view(request, seat, **arguments))

    return action(GM)(through_the_game)
