"""What the API needs of a game. Each write goes through the action that its page uses."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from api.shapes import Encounter
from campaigns import games
from campaigns.models import Campaign, Seat
from characters.models import Character
from play.open_scenes import OpenScenes
from play.screen_scene import RollToasts
from rules.errors import RuleError
from scenes.models import Scene


@dataclass(frozen=True)
class Task:
    key: str
    name: str


@dataclass(frozen=True, kw_only=True)
class RollRequest:
    task: str
    faces: str | None  # of real dice
    is_secret: bool
    target: int | None
    choices: Mapping[str, str]
    difficulty: int | None
    use: bool  # at once, with the sets that are suggested


class GameApi(ABC):
    @abstractmethod
    def open_scenes(self, campaign: Campaign) -> OpenScenes: ...

    @abstractmethod
    def encounter(self, campaign: Campaign, scene: Scene, for_gm: bool) -> Encounter | None: ...

    @abstractmethod
    def roll_toasts(self, campaign: Campaign) -> RollToasts: ...

    @abstractmethod
    def advance(self, seat: Seat, scene: Scene, key: str, play_out: bool) -> None:
        """`key` is that of the encounter's `next`."""

    @abstractmethod
    def roll_in_encounter(
        self, seat: Seat, scene: Scene, character: Character, faces: str | None, ready: bool
    ) -> None: ...

    @abstractmethod
    def tasks(self, campaign: Campaign, character: Character) -> list[Task]: ...

    @abstractmethod
    def roll(self, seat: Seat, character: Character, asked: RollRequest) -> None: ...

    @abstractmethod
    def change_threshold(self, seat: Seat, character: Character, key: str, by: int) -> None: ...

    @abstractmethod
    def set_threshold(self, seat: Seat, character: Character, key: str, to: int) -> None: ...


def api_of(campaign: Campaign) -> GameApi:
    game = games.of(campaign)
    if game.api is None:
        raise RuleError(f"The API cannot play {game.name}.")
    return game.api


def no_such_task(character: Character) -> RuleError:
    return RuleError(f"{character} has no such task. The address …/tasks lists them.", "task")
