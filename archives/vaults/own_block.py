"""What an export writes under `countup:` in front matter, where Obsidian has no field for it."""

from typing import Annotated, Any

import msgspec
import yaml

from accounts.models import NAME_LENGTH
from archives.vaults import front_matter
from maps.models import MAX_PINS, SPAN
from notes.stored import Property
from rules.state import State

KEY = "countup"

Name = Annotated[str, msgspec.Meta(max_length=NAME_LENGTH, pattern=r"\A[^\x00]*\Z")]
Coordinate = Annotated[int, msgspec.Meta(ge=0, le=SPAN)]


class PinLine(State, frozen=True, omit_defaults=True):
    x: Coordinate
    y: Coordinate
    label: Name = ""
    note: str = ""  # a [[link]]
    character: Name = ""
    secret: bool = False
    party: bool = False


class RelationLine(State, frozen=True, omit_defaults=True):
    """From the note or the character in whose file it stands, unless it is `inward`."""

    label: Name
    note: str = ""
    character: Name = ""
    inward: bool = False
    secret: bool = False
    outsider: bool = False


class LootLine(State, frozen=True, omit_defaults=True):
    goods: str  # as JSON, in the form of the campaign's game
    name: Name = ""
    text: str = ""
    amount: str = "1"
    note: str = ""
    picture: str = ""


class Attached(State, frozen=True, omit_defaults=True):
    pins: Annotated[tuple[PinLine, ...], msgspec.Meta(max_length=MAX_PINS)] = ()
    relations: tuple[RelationLine, ...] = ()
    loot: tuple[LootLine, ...] = ()


class OwnBlock(Attached, frozen=True, omit_defaults=True):
    id: Name = ""
    character: Name = ""  # whom the file stands for, where a campaign has nobody of that name
    stamp: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9.~]{0,1000}\Z")] = ""
    known: tuple[str, ...] = ()
    # All of them, if one has a name that means something else in front matter.
    properties: tuple[Property, ...] = ()

    @property
    def attached(self) -> Attached:
        return Attached(self.pins, self.relations, self.loot)


def read(typed: Any) -> OwnBlock:
    try:
        return msgspec.convert(front_matter.nested(str(typed)), OwnBlock, strict=False)
    except (yaml.YAMLError, msgspec.ValidationError, UnicodeError):
        raise front_matter.Unreadable(f"its “{KEY}” part is not as an export wrote it") from None
