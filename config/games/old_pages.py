"""The released page builders, which gave dicts. Only `old_names` leads here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest

from campaigns import games
from campaigns.live.pages import Notice
from campaigns.models import Campaign, Game, Seat
from campaigns.web.context import Region, variables
from characters.models import Character
from characters.pages import around_sheet
from play import gm_page, player_page
from play.game import game_notices
from play.open_scenes import OpenScenes
from scenes.script import script

Shown = tuple[str, dict[str, Any]]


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


def _giving(convert: Callable[[Any], Any], builder: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(builder)
    def as_released(*arguments: Any, **keywords: Any) -> Any:
        return convert(builder(*arguments, **keywords))

    return as_released


sixten_gm_view = PAGES[Game.SIXTEN].gm
sixten_player_view = PAGES[Game.SIXTEN].player
sixten_screen_view = PAGES[Game.SIXTEN].screen
step_gm_view = PAGES[Game.STEP].gm
step_player_view = PAGES[Game.STEP].player
step_screen_view = PAGES[Game.STEP].screen
gm_frame = _giving(variables, gm_page.frame)
scene_script = _giving(variables, script)
sixten_block = _giving(vars, games.installed[Game.SIXTEN].scenes.stat_block)
step_block = _giving(vars, games.installed[Game.STEP].scenes.stat_block)
