"""What the people pages need of a game in which sheets say what characters feel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from campaigns.models import Seat
from characters.models import Character
from people.ends import End
from people.network import Network


class Bond(StrEnum):
    """How a line of the web is drawn. The values are CSS classes."""

    LOVE = "love"
    HATE = "hate"
    RELATION = "relation"


class Effect(NamedTuple):
    """What a feeling is worth, as in "+1d6", "to protect them"."""

    figure: str
    when: str
    die: str = ""  # the kind that is drawn beside it, if any


@dataclass(frozen=True)
class Feeling:
    bond: Bond
    owner: End
    target: End | None  # None if it is for nobody who has a page
    name: str
    secret: bool  # only its owner and the GM know of it
    effects: tuple[Effect, ...]  # the first is written on its line
    reason: str = ""
    key: str = ""  # for one who may say whether the table knows: what `tell_url` takes as `text`
    tell_url: str = ""


class Memory(NamedTuple):
    name: str
    end: End | None


@dataclass(frozen=True)
class InnerLife:
    """What only a character's player and the GM see, besides the secret feelings."""

    room: dict[Bond, str]  # as in "Love 2 · 1 of 2 slots", for each bond that they can have
    memories: Sequence[Memory] = ()
    memory_room: str = ""
    memory_use: str = ""


class MemoryOffer(NamedTuple):
    """A PC who could keep something in mind, or does."""

    name: str
    url: str
    is_held: bool
    why_not: str


class GameFeelings(ABC):
    title: str  # of the web
    legend: dict[Bond, str]
    footnote: str

    @abstractmethod
    def feelings(self, network: Network) -> list[Feeling]:
        """All that the network's seat may know of."""

    @abstractmethod
    def inner_life(self, network: Network, character: Character) -> InnerLife:
        """For a character whom the seat plays."""

    @abstractmethod
    def prompts(self, party: Sequence[Character]) -> list[str]:
        """What the GM could build on in the next game session."""

    @abstractmethod
    def memory_offers(self, seat: Seat, end: End) -> list[MemoryOffer]:
        """For a player who is looking at a handout or a face."""
