"""What can stand at an end of a relation: a character or a note."""

import re
from enum import StrEnum
from typing import NamedTuple

from characters.models import Character
from notes.models import Note


class EndKind(StrEnum):
    """The values stand in addresses and forms."""

    CHARACTER = "c"
    NOTE = "n"


class End(NamedTuple):
    kind: EndKind
    id: int

    def __str__(self) -> str:
        return f"{self.kind}{self.id}"

    @classmethod
    def character(cls, pk: int) -> "End":
        return cls(EndKind.CHARACTER, pk)

    @classmethod
    def note(cls, pk: int) -> "End":
        return cls(EndKind.NOTE, pk)

    @classmethod
    def of(cls, row: "Character | Note | End") -> "End":
        if isinstance(row, End):
            return row
        return cls.character(row.pk) if isinstance(row, Character) else cls.note(row.pk)

    @classmethod
    def either(cls, character: int | None, note: int | None) -> "End":
        return cls.character(character) if character else cls.note(note or 0)

    @classmethod
    def read(cls, text: str) -> "End | None":
        match = re.fullmatch(r"([cn])([0-9]{1,17})", text)
        return cls(EndKind(match[1]), int(match[2])) if match else None

    @property
    def character_id(self) -> int | None:
        return self.id if self.kind is EndKind.CHARACTER else None

    @property
    def note_id(self) -> int | None:
        return self.id if self.kind is EndKind.NOTE else None
