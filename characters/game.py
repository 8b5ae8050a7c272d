"""What the shared pages need to know of a game's sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.models import AnySheet, Character
from characters.spreadsheets import Columns
from characters.summary import CharacterSummary

S = TypeVar("S", bound=AnySheet)


class GameSheets(ABC, Generic[S]):
    columns: ClassVar[Columns]  # of a spreadsheet of GMCs
    required: ClassVar[Sequence[str]]

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def card(self, character: Character, reader: Viewpoint) -> CharacterSummary: ...

    @abstractmethod
    def summary(self, sheet: S) -> str:
        """What she is good at, in a few words."""

    @abstractmethod
    def kit(self, sheet: S) -> str: ...

    @abstractmethod
    def stat_line(self, sheet: S) -> str: ...

    @abstractmethod
    def in_full(self, sheet: S) -> list[str]:
        """All of a PC that a GM would want to check before letting her in."""

    @abstractmethod
    def read_row(self, seat: Seat, row: Mapping[str, str], had: Mapping[str, str]) -> tuple[str, S]:
        """Her name and her sheet. What the row has no column for comes from the cells she `had`."""

    @abstractmethod
    def cells(self, sheet: S) -> dict[str, str]: ...

    def library_ways(self) -> "GameSheets[Any]":
        """Those in which the ready-made GMCs are written."""
        return self

    @abstractmethod
    def portable(self, sheet: S) -> S:
        """As she would be in another campaign: fresh, and linked to nobody."""

    @abstractmethod
    def restatted(self, sheet: S, figures: S) -> S:
        """New figures for someone who keeps what has happened to her."""

    @abstractmethod
    def extra_like(self, sheet: S) -> S: ...

    @abstractmethod
    def stock(self) -> dict[str, tuple[str, S]]:
        """What extras can be like, each with a few words on her."""

    @property
    @abstractmethod
    def session_xp(self) -> int: ...
