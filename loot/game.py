"""What loot needs of a game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django import forms

from campaigns import games
from campaigns.models import Campaign
from rules.loot import Goods, Money, Stack

S = TypeVar("S")
G = TypeVar("G", bound=Goods)


@dataclass(frozen=True)
class Description:
    """What the table may know of some goods."""

    key: str  # the same for all that look alike
    name: str
    sort: str  # such as "Weapon"
    icon: str
    figures: str = ""
    is_named: bool = False  # a sheet keeps its name, where of others it keeps only a count


class GameLoot(ABC, Generic[S, G]):
    """`S` is a PC's sheet, and `G` the union of what it can hold."""

    goods_type: ClassVar[Any]
    money_name: ClassVar[str]
    form_template: ClassVar[str]  # lays out `form_fields`

    @abstractmethod
    def money(self, amount: int | str) -> str:
        """Such as “12 shells” or “2d6 shells”."""

    @abstractmethod
    def describe(self, campaign: Campaign, goods: G) -> Description: ...

    def secret_of(self, goods: G) -> str:
        """What only the GM knows of it."""
        return ""

    @abstractmethod
    def is_arms(self, goods: G) -> bool:
        """Whether an encounter counts on its staying with its fighter."""

    @abstractmethod
    def carried(self, campaign: Campaign, sheet: S) -> list[Stack[G]]: ...

    def in_the_way(self, campaign: Campaign, sheet: S, goods: G) -> G | None:
        """What the PC must take off before putting this on."""
        return None

    @abstractmethod
    def gain(self, campaign: Campaign, sheet: S, stack: Stack[G], fighting: bool) -> S:
        """A refusal's message is a clause, which follows “Ash cannot take that:”."""

    @abstractmethod
    def part_with(self, campaign: Campaign, sheet: S, stack: Stack[G]) -> tuple[S, list[Stack[G]]]:
        """Also gives what has really left the sheet."""

    @abstractmethod
    def form_fields(self, campaign: Campaign, goods: G | None) -> dict[str, forms.Field]:
        """Those that say what a piece of loot is, starting from `goods`. One is its `sort`."""

    @abstractmethod
    def from_form(self, campaign: Campaign, values: dict[str, Any]) -> G:
        """`values` has those of `form_fields`, and a `name` that may be empty."""


def loot_of(campaign: Campaign) -> GameLoot[Any, Any]:
    game = games.of(campaign).loot
    assert game, "This game has no loot."
    return game


def has_loot(campaign: Campaign) -> bool:
    return games.of(campaign).loot is not None


def goods_type_of(game: games.GameSystem) -> Any:
    return game.loot.goods_type if game.loot else Money
