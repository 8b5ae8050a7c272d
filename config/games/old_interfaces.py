"""The released interfaces that `GameSystem` replaces. Only `old_names` leads here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns import games
from campaigns.access import GM, View
from campaigns.history.transaction import CampaignTransaction
from campaigns.live.pages import Notice
from campaigns.models import Campaign, Game, Seat
from campaigns.web.context import Region, variables
from campaigns.web.responses import ActionView, action
from characters.models import Character
from characters.pages import around_sheet
from play import player_page
from play.game import game_notices
from play.open_scenes import OpenScenes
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
Shown = tuple[str, dict[str, Any]]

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
    block: Callable[[Appearance, Campaign], object]


def _course(game: Game, enter: Any, see_out: Any) -> Course:
    scenes = games.installed[game].scenes
    return Course(enter, scenes.leave, see_out, recheck, scenes.grid, scenes.stat_block)


COURSES = {
    Game.SIXTEN: _course(Game.SIXTEN, sixten_hooks.arrive, sixten_hooks.leave_at_end),
    Game.STEP: _course(Game.STEP, step_enter, step_hooks.leave_at_end),
}


def course_of(campaign: Campaign) -> Course:
    return COURSES[Game(campaign.game)]


@dataclass(frozen=True)
class Pages:
    gm: Callable[[HttpRequest, Seat], Shown]
    player: Callable[[HttpRequest, Seat], Shown]
    screen: Callable[[Campaign], Shown]
    notices: Callable[[Seat, str], Iterable[Notice]]


def _shown(region: Region) -> Shown:
    return region.template.removeprefix("play/").removesuffix(".html"), variables(region)


def _pages(game: Game) -> Pages:
    play = games.installed[game].play
    return Pages(
        gm=lambda request, seat: _shown(play.gm(request, seat)),
        player=lambda request, seat: _shown(play.player(request, seat)),
        screen=lambda campaign: _shown(play.screen(campaign)),
        notices=play.notices,
    )


PAGES = {game: _pages(game) for game in Game}


def pages_of(campaign: Campaign) -> Pages:
    return PAGES[Game(campaign.game)]


def waiting(seat: Seat, section: str) -> Iterable[Notice]:
    return game_notices(seat, section)


def follow(
    seat: Seat, stage: OpenScenes, chosen: int | None
) -> tuple[Character | None, dict[str, Any]]:
    pc = player_page.followed_pc(seat, stage, chosen)
    if pc is None:
        return None, variables(player_page.newcomer_page(seat, stage))
    return pc, variables(player_page.player_context(seat, stage, pc))


def about_character(seat: Seat, character: Character) -> dict[str, Any]:
    around = around_sheet(seat, character)
    if seat.is_gm:
        return {"backlinks": around.backlinks, "gm_notes": around.gm_notes}
    return {"backlinks": around.backlinks}
