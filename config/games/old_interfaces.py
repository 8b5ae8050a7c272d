"""The released interfaces that `GameSystem` replaces. Only `old_names` leads here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns import games
from campaigns.access import GM, View
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, Game, Seat
from campaigns.web.responses import ActionView, action
from config.games.old_pages import sixten_block, step_block
from rules.sixten.sheet import Sheet as SixTenSheet
from rules.step.sheet import StepSheet
from scenes import scene_hooks as plain_hooks
from scenes.game import Answer, check_plan
from scenes.models import Appearance
from scenes.scene_grid import SceneGrid
from scenes.sixten import deadlocks, dealer
from scenes.sixten import scene_hooks as sixten_hooks
from scenes.sixten.dealer import Remedies
from scenes.sixten.events import MoodArrival, MoodRecovery
from scenes.step import scene_hooks as step_hooks

AnySheet = SixTenSheet | StepSheet

SAMPLES = {key: game.sample.add for key, game in games.installed.items() if game.sample}


def by_game(sixten: View, step: View) -> View:
    views = {Game.SIXTEN: sixten, Game.STEP: step}

    def picked(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponseBase:
        game = Game(get_object_or_404(Campaign, pk=campaign_id).game)
        return views[game](request, campaign_id=campaign_id, **arguments)

    return picked


def dealing_action(view: ActionView) -> View:
    """A GM's action, called as `view(request, seat, remedies, …)`."""

    @wraps(view)
    def offered(request: HttpRequest, seat: Seat, **arguments: Any) -> Answer:
        remedies = deadlocks.remedies_in(request)
        return deadlocks.run_plan_view(
            request, seat, lambda: view(request, seat, remedies, **arguments)
        )

    return action(GM)(offered)


def recheck(door: CampaignTransaction, remedies: Remedies = ()) -> None:
    with dealer.trying(remedies):
        check_plan(door)


def step_enter(door: CampaignTransaction, appearance: Appearance) -> MoodArrival:
    return MoodArrival(plain_hooks.enter(door, appearance).character, None, ())


@dataclass(frozen=True)
class Course:
    enter: Callable[[CampaignTransaction, Appearance], MoodArrival]
    leave: Callable[[CampaignTransaction, Appearance], None]
    see_out: Callable[[CampaignTransaction, Appearance], MoodRecovery | None]
    recheck: Callable[[CampaignTransaction, Remedies], object]
    overview: type[SceneGrid]
    block: Callable[[Appearance, Campaign], dict[str, Any]]


def _course(game: Game, enter: Any, see_out: Any, block: Any) -> Course:
    scenes = games.installed[game].scenes
    return Course(enter, scenes.leave, see_out, recheck, scenes.grid, block)


COURSES = {
    Game.SIXTEN: _course(Game.SIXTEN, sixten_hooks.arrive, sixten_hooks.leave_at_end, sixten_block),
    Game.STEP: _course(Game.STEP, step_enter, step_hooks.leave_at_end, step_block),
}


def course_of(campaign: Campaign) -> Course:
    return COURSES[Game(campaign.game)]
