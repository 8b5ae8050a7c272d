"""What is kept of an import's changes, for taking it back."""

from typing import Self

from archives.vaults.content import Content, Field
from rules.state import State


class Made(State, frozen=True):
    """A pin, a relation or some loot."""

    table: str
    id: int
    mark: str  # of its values, by which a later change is noticed


class FileRow(State, frozen=True):
    """A `VaultFile`, without its vault and note."""

    path: str
    part: int
    folder: str
    digest: str
    file_id: str
    file_stamp: str
    stamp: str

    @classmethod
    def of(cls, row: object) -> Self:
        return cls(*(getattr(row, name) for name in cls.__struct_fields__))


class Replaced(State, frozen=True, omit_defaults=True):
    fields: tuple[Field, ...] = ()
    content: Content = Content()  # of which only those fields count
    version: int = 0
    ties: dict[str, tuple[str, int | None]] = {}  # the kind and id for each link's spelling
    file: FileRow | None = None
