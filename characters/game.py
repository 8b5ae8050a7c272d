"""What the shared pages need to know of a game's sheets."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from campaigns import games
from campaigns.history.transaction import CampaignTransaction
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.models import Character, CharacterSheet
from characters.sheet_parts import SheetEntry, SheetPart, TrackLine
from characters.spreadsheets import Columns
from characters.summary import CharacterSummary
from rules.errors import RuleError

S = TypeVar("S", bound=CharacterSheet)


class RangedNumber(NamedTuple):
    name: str
    number: int
    lowest: int
    highest: int


class GameSheets(ABC, Generic[S]):
    """Made for one campaign, so that it can hold that campaign's house rules."""

    sheet_type: ClassVar[Any]  # a struct that is tagged in its `kind` field, or a union of them
    columns: ClassVar[Columns]  # of a spreadsheet of GMCs
    required: ClassVar[Sequence[str]]

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def card(self, character: Character, reader: Viewpoint) -> CharacterSummary: ...

    @abstractmethod
    def summary(self, sheet: S) -> str:
        """What the character is good at, in a few words."""

    @abstractmethod
    def kit(self, sheet: S) -> str: ...

    @abstractmethod
    def stat_line(self, sheet: S) -> str: ...

    @abstractmethod
    def in_full(self, sheet: S) -> list[str]:
        """All of a PC that a GM would want to check before approving it."""

    def tracks(self, card: Any) -> list[TrackLine]:
        """From the game's own card, which is already cut to its viewer."""
        return []

    def marks(self, card: Any) -> list[str]:
        """Its conditions and the like, each in a word or two."""
        return []

    def mark_classes(self, card: Any) -> Mapping[str, str]:
        """The CSS classes of those marks that have a colour of their own."""
        return {}

    def parts(self, seat: Seat, sheet: S) -> list[SheetPart]:
        """The whole sheet, for a seat that may open it."""
        return [SheetPart("Sheet", [SheetEntry(self.stat_line(sheet))])]

    @abstractmethod
    def read_row(self, seat: Seat, row: Mapping[str, str], had: Mapping[str, str]) -> tuple[str, S]:
        """A name and a sheet. A column that the row lacks comes from `had`, the GMC's old row."""

    @abstractmethod
    def cells(self, sheet: S) -> dict[str, str]: ...

    def library_csv(self) -> str:
        """The ready-made GMCs, if the game has any."""
        return ""

    def for_library(self) -> "GameSheets[Any]":
        """Without the house rules, as the ready-made GMCs are written."""
        return self

    def library_ways(self) -> "GameSheets[Any]":
        warnings.warn("library_ways is now for_library.", DeprecationWarning, stacklevel=2)
        return self.for_library()

    @abstractmethod
    def portable(self, sheet: S) -> S:
        """As the GMC would be in another campaign: fresh, and linked to nobody."""

    @abstractmethod
    def restatted(self, sheet: S, figures: S) -> S:
        """New figures, on a sheet that keeps what has happened in play."""

    def with_fate(self, sheet: S, fate: str) -> S:
        """The sheet of someone who is "dead" or "retired"."""
        raise RuleError(f"Fate: nobody is {fate} in this game.")

    @abstractmethod
    def extra_like(self, sheet: S) -> S: ...

    @abstractmethod
    def stock(self) -> dict[str, tuple[str, S]]:
        """What extras can be like, each with a few words of description."""

    @property
    @abstractmethod
    def session_xp(self) -> int: ...

    def xp_of(self, sheet: Any) -> int:
        """What a PC has yet to spend."""
        return int(sheet.xp)

    def xp_buys(self, sheet: S) -> str:
        """What that is enough for, in a few words."""
        return ""

    def with_xp(self, sheet: Any, xp: int) -> S:
        """A PC's sheet, with `xp` added."""
        earned: S = sheet.but(xp=sheet.xp + xp)
        return earned

    @staticmethod
    def is_tally(path: tuple[str, ...]) -> bool:
        """Whether a change at these keys of a sheet can be corrected by applying the difference."""
        return False

    def with_alias_revealed(self, sheet: S, alias: str, character_id: int) -> S:
        """A PC's sheet, once the table knows who was under an alias."""
        return sheet

    def before_rename(
        self, transaction: CampaignTransaction, character: Character, name: str
    ) -> None:
        """For a game whose sheets name other characters."""
        return

    def self_contained(self, sheet: S) -> S:
        """With whatever it takes from this campaign's house rules written into it."""
        return sheet

    def unlinked(self, sheet: S) -> S:
        """Without any ids of database rows, so that it can move to another campaign."""
        return sheet

    def check_brought(self, state: object) -> None:
        """Refuse a sheet or other state from a file, if the house rules in it are faulty."""
        return

    def check_house_rules(self) -> None:
        """Refuse an imported campaign whose house rules do not fit together."""
        return

    def adopted(self, sheet: S) -> S:
        """A sheet from another campaign, under this one's house rules."""
        return sheet

    def ranged_numbers(self, sheet: S) -> Iterable[RangedNumber]:
        """The numbers that are checked when a PC comes from a file."""
        return ()

    def lay_out(self, sheet: S) -> object:
        """Work out all that the sheet's page shows, to check that a sheet from a file opens."""
        return None


def sheets_of(campaign: Campaign) -> GameSheets[Any]:
    return games.of(campaign).sheets(campaign)
