"""What the shared pages need to know of a game's sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.urls import reverse

from campaigns.log import Reader
from campaigns.models import Campaign, Seat
from characters.models import AnySheet, Character
from characters.spreadsheets import Columns
from rules.wording import set_apart

S = TypeVar("S", bound=AnySheet)


@dataclass(frozen=True)
class Face:
    """What one viewer may know of who a character is. Each game's Card adds how she is."""

    id: int
    name: str
    is_gmc: bool
    portrait: str
    fate: str

    @staticmethod
    def seen(character: Character, reader: Reader) -> tuple[int, str, bool, str, str]:
        mask, fate = reader.mask(character.pk), character.sheet.fate
        address = character.campaign_id, character.pk, character.portrait_id
        return (
            character.pk,
            set_apart(mask.name if mask else character.name),
            character.is_gmc,
            reverse("portrait", args=address) if character.portrait_id and not mask else "",
            fate.label if fate else "",
        )


@dataclass(frozen=True)
class Entry:
    """A GMC who could be added to a roster."""

    name: str
    sheet: AnySheet
    notes: str = ""


class Ways(ABC, Generic[S]):
    columns: ClassVar[Columns]  # of a spreadsheet of GMCs
    required: ClassVar[Sequence[str]]

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def card(self, character: Character, reader: Reader) -> Face: ...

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

    def library_ways(self) -> "Ways[Any]":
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
