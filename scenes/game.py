"""What scenes need of a game. With the defaults, characters simply come and go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from campaigns import games
from campaigns.history.events import LogEvent
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, Seat
from rules.state import State
from scenes import scene_hooks
from scenes.events import SceneEnded, SceneStarted
from scenes.models import Appearance, Scene, SceneKind
from scenes.plans import AppearancePlan, PlainPlan, PlainVisit
from scenes.scene_grid import SceneGrid

Answer = HttpResponseBase | str | None  # of an action's view


@dataclass(frozen=True, kw_only=True)
class GameScenes:
    kinds: Sequence[SceneKind] = (SceneKind.TALK, SceneKind.EXPLORE, SceneKind.FIGHT)

    # What `Appearance.plan` and `Appearance.visit` hold. Each must be tagged in a `kind` field.
    plan_type: type[AppearancePlan] = PlainPlan
    visit_type: type[State] = PlainVisit
    plan_for_copy: Callable[[Any], AppearancePlan] = lambda plan: plan  # in a duplicated scene

    # Each of these changes the rows. Those that return an event leave it to the caller to log.
    start: Callable[[CampaignTransaction, Scene, Sequence[Appearance]], SceneStarted] = (
        scene_hooks.start
    )
    enter: Callable[[CampaignTransaction, Appearance], LogEvent] = scene_hooks.enter
    leave: Callable[[CampaignTransaction, Appearance], None] = scene_hooks.leave
    end: Callable[[CampaignTransaction, Scene, Sequence[Appearance]], SceneEnded] = scene_hooks.end

    # A game with rules for the plan as a whole mends or refuses each change to it. It also runs
    # the view that asked for the change, so that it can offer the GM ways round a refusal.
    check_plan: Callable[[CampaignTransaction], object] = lambda transaction: None
    run_plan_view: Callable[[HttpRequest, Seat, Callable[[], Answer]], Answer] = (
        lambda request, seat, view: view()
    )

    # What a planned scene's GMCs still lack, each in a few words for the GM's home.
    unprepared: Callable[[Sequence[Appearance]], list[str]] = lambda gmcs: []

    grid: type[SceneGrid] = SceneGrid
    stat_block: Callable[[Appearance, Campaign], object]  # a GMC, for scenes/printed.html


def scenes_of(campaign: Campaign) -> GameScenes:
    return games.of(campaign).scenes


def check_plan(transaction: CampaignTransaction) -> None:
    """After any change to who is in which scene, or to the order of scenes."""
    scenes_of(transaction.campaign).check_plan(transaction)
