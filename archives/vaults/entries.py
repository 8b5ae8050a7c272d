"""What the GM has chosen for an import, and what is to become of each of its pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from archives.models import Vault, VaultFile
from archives.vaults.content import Agreement, Field, Marks, mark
from archives.vaults.stored import FileRow
from archives.vaults.tree import Page
from notes.models import Note
from rules.wording import listed

BATCH = 100
SEARCHED = ("gist", "folded", "folded_secrets")  # columns that an import never reads


class Side(StrEnum):
    HERE = "here"
    VAULT = "vault"


@dataclass(frozen=True)
class Choices:
    vault: Vault | None = None  # of which the upload is a newer copy
    folders: Mapping[str, str] = field(default_factory=dict)
    settled: Mapping[str, Side] = field(default_factory=dict)  # by `Entry.question`
    others: Side | None = None  # for the other questions, except those about a secret
    secrets: Side | None = None
    erased_too: bool = False  # notes that were erased come again


class Outcome(Enum):
    NEW = auto()
    CHANGED = auto()
    SAME = auto()
    ASKED = auto()
    BINNED = auto()
    ERASED = auto()
    PLAYERS = auto()  # a player's note, which an import never changes
    UNNEEDED = auto()  # a folder in which nothing would lie


_LEFT_ALONE = {
    Outcome.BINNED: "Its note is in the bin.",
    Outcome.ERASED: "Its note was erased from the bin.",
    Outcome.PLAYERS: "It is a player’s note, which an import never changes.",
}


@dataclass(eq=False)
class Entry:
    page: Page
    outcome: Outcome = Outcome.NEW
    id: int | None = None  # of its note; below zero if that is still to be made
    is_new: bool = False
    row: VaultFile | None = None
    link: tuple[str, int] | None = None  # what a link to it is tied to
    title: str = ""
    parent: int | None = None  # as it is here
    here: Marks = field(default_factory=dict)
    agreed: Agreement = field(default_factory=dict)  # once the import is done
    news: Sequence[Field] = ()  # changed only in the vault
    clashes: Sequence[Field] = ()  # changed on both sides
    is_shared: bool = False
    reveals: bool = False  # or may do so
    doubt: str = ""  # where a secret in the vault's text seems to have lost a mark
    answer: Side | None = None

    @property
    def question(self) -> str:
        """An answer holds only for the note as the GM saw it."""
        return f"{self.id}-{mark(list(self.here.values()))}"

    @property
    def taken(self) -> Sequence[Field]:
        if self.outcome is Outcome.CHANGED:
            return self.news
        if self.answer is Side.VAULT:
            return [*self.news, *self.clashes]
        return self.news if self.answer is Side.HERE and not self.reveals else ()

    @property
    def question_in_words(self) -> str:
        if self.doubt:
            return f"Players read this note, so check the vault’s secrets first. {self.doubt}"
        if self.reveals:
            return "Players read this note, and the vault’s version would tell them a secret."
        return f"Changed on both sides: {listed(each.label for each in self.clashes)}."

    @property
    def why_left_alone(self) -> str:
        if self.outcome is not Outcome.ASKED:
            return _LEFT_ALONE.get(self.outcome, "")
        if self.answer is None:
            return f"{self.question_in_words} That is still to be settled."
        return "You kept what it says here." if self.answer is Side.HERE else ""

    @property
    def is_settled(self) -> bool:
        return self.outcome in (Outcome.CHANGED, Outcome.SAME) or self.answer is not None

    @property
    def has_own_text(self) -> bool:
        return self.here[Field.TEXT] not in self.agreed[Field.TEXT]

    def file_row(self, stamp: str) -> FileRow:
        """An upload may hold only some of the vault, so what it is silent on stays."""
        page = self.page
        if self.row and self.row.path and not page.path:
            return FileRow.of(self.row)
        own = page.file.own if page.file and page.part == 1 else None
        return FileRow(
            path=page.path,
            part=page.part,
            folder=page.folder or (self.row.folder if self.row else ""),
            digest=page.digest,
            file_id=page.file_id,
            file_stamp=own.stamp if own else "",
            stamp=stamp,
        )


def with_notes(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Note | None]]:
    """A few in memory at a time."""
    for start in range(0, len(entries), BATCH):
        some = entries[start : start + BATCH]
        notes = Note.everything.defer(*SEARCHED).in_bulk([each.id for each in some])
        yield from ((each, notes.get(each.id)) for each in some)
