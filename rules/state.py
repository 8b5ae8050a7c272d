"""The bases of all rules state."""

from enum import StrEnum
from typing import Annotated, Any, Self

import msgspec

# An id in stored state says which table it is of, so that an archive can renumber it.
CharacterId = Annotated[int, msgspec.Meta(extra={"table": "character"})]
NoteId = Annotated[int, msgspec.Meta(extra={"table": "note"})]


class State(msgspec.Struct, frozen=True):
    """Immutable state. A dict inside one is never mutated, and its order means nothing."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class LabelledEnum(StrEnum):
    """Values are stored and posted, so each is written out and must never change."""

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]
