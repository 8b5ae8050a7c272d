"""All that differs between games. Shared code asks `games.of(campaign)`, and never which it is.

Each app says in its `game.py` what it needs of a game, and `config/games/` assembles them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.template.loader import select_template

from rules.glossary import Glossary

if TYPE_CHECKING:
    from django.urls import URLPattern, URLResolver

    from abilities.game import GameAbilities
    from api.game import GameApi
    from archives.game import GameSample
    from archives.tables import ArchiveTable
    from campaigns.access import View
    from campaigns.history.changes import Change
    from campaigns.history.transaction import CampaignTransaction
    from campaigns.models import Campaign, Seat, SoftDeleteModel
    from characters.game import GameSheets
    from encounters.forecast.game import GameForecast
    from encounters.models import Encounter
    from loot.game import GameLoot
    from people.game import GameFeelings
    from play.clock.game import GameClock
    from play.game import GamePlay
    from rules.articles import Article
    from scenes.game import GameScenes

    Sequel = Callable[[CampaignTransaction], None]

# Given a row and state that it once held: that state, after what undo data does not note.
AsNow = Callable[["SoftDeleteModel", Any], Any]


@dataclass(frozen=True, kw_only=True)
class GameViews:
    """The game's view for each address that every campaign has."""

    new_pc: View
    new_gmc: View
    sheet: View
    edit_character: View
    print_character: View
    experience: View
    buy: View
    take_back: View
    meet_fate: View
    start_encounter: View
    call_page: View
    downtime: View
    rules: View
    roller: View


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSystem:
    key: str  # stored in campaigns and files, and the name of the game's template folders
    name: str
    tagline: str
    sheets: type[GameSheets[Any]]
    scenes: GameScenes
    play: GamePlay
    views: GameViews
    end_encounter: Callable[[CampaignTransaction, Encounter], None]
    search_rules: Callable[[Campaign, str], Sequence[Article]]
    glossary: Callable[[], Glossary] = Glossary
    clock: GameClock | None = None  # with none, time passes and changes no sheet
    abilities: type[GameAbilities] | None = None  # with none, its GMCs have none
    forecast: GameForecast | None = None  # with none, its fights have no forecast
    loot: GameLoot[Any, Any] | None = None  # with none, loot never goes on a sheet
    feelings: GameFeelings | None = None  # with none, the web has only relations
    api: GameApi | None = None  # with none, the API reads and writes but does not play
    set_up: Callable[[Campaign], None] | None = None  # a new campaign, not an imported one
    sample: GameSample | None = None
    checks: Sequence[Callable[[CampaignTransaction], object]] = ()  # as in `extensions.checks`
    replays: Sequence[Callable[[Seat, Sequence[Change]], Sequel]] = ()  # as in `extensions.replays`
    as_now: Callable[[int], AsNow] = lambda campaign_id: lambda row, state: state
    archive_tables: Mapping[str, ArchiveTable] = field(default_factory=dict)
    routes: Sequence[URLPattern | URLResolver] = ()  # under /c/<id>/, for its campaigns only
    public_routes: Sequence[URLPattern | URLResolver] = ()
    styles: Sequence[str] = ()  # for every page of its campaigns

    def template(self, shared: str) -> str:
        """The game's own version of a template, in its folder beside it, or else the shared one."""
        folder, _, name = shared.rpartition("/")
        found: Any = select_template([f"{folder}/{self.key}/{name}", shared])
        return str(found.origin.template_name)


installed: dict[str, GameSystem] = {}


def of(campaign: Campaign) -> GameSystem:
    return installed[campaign.game]


def choices() -> list[tuple[str, str]]:
    return [(game.key, game.name) for game in installed.values()]


def run_checks(transaction: CampaignTransaction) -> None:
    for check in of(transaction.campaign).checks:
        check(transaction)


def prepare_replays(seat: Seat, changes: Sequence[Change]) -> Sequel:
    sequels = [prepare(seat, changes) for prepare in of(seat.campaign).replays]

    def finish(transaction: CampaignTransaction) -> None:
        for sequel in sequels:
            sequel(transaction)

    return finish
