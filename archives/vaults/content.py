"""All that a file can say of a note, in a form in which the two can be compared field by field."""

from base64 import b32encode
from collections.abc import Collection, Mapping
from enum import StrEnum
from hashlib import blake2b
from typing import Any, NamedTuple, Self

import msgspec

from campaigns.history.stored_ids import Renumber
from campaigns.models import Campaign
from notes.models import Note, PageKind, ThreadStatus
from notes.stored import Property
from rules.state import State


class Field(StrEnum):
    """A stamp has a mark for each in this order, so a new one goes last."""

    TITLE = "title"
    TEXT = "text"
    TAGS = "tags"
    KIND = "page_kind"
    PARENT = "parent_id"
    SUBTITLE = "subtitle"
    ICON = "icon"
    BACKDROP = "backdrop"
    COVER = "cover_id"
    MAP = "map_id"
    ALIASES = "aliases"
    PROPERTIES = "properties"
    KNOWN = "known"
    STATUS = "status"
    DATE = "dated"
    ATTACHED = "attached"
    EMBLEM = "emblem"

    @property
    def label(self) -> str:
        return {
            Field.PARENT: "place in the tree",
            Field.KNOWN: "known properties",
            Field.ATTACHED: "pins, relations and loot",
        }.get(self, self.name.lower())


Marks = dict[Field, str]
_NOT_COLUMNS = (Field.PROPERTIES, Field.KNOWN, Field.ATTACHED)
_IDS = {Field.PARENT: "note", Field.COVER: "picture", Field.MAP: "picture"}  # with their tables


class Content(State, frozen=True):
    """A note or a picture that is still to be made has an id below zero."""

    title: str = ""
    text: str = ""
    tags: tuple[str, ...] = ()
    page_kind: str = PageKind.NOTE.value
    parent_id: int | None = None
    subtitle: str = ""
    icon: str = ""
    backdrop: str = ""
    cover_id: int | None = None
    map_id: int | None = None
    aliases: tuple[str, ...] = ()
    properties: tuple[tuple[str, str | tuple[str, ...]], ...] = ()
    known: tuple[str, ...] = ()  # the names of the properties that players see
    status: str = ThreadStatus.OPEN.value
    dated: int | None = None
    attached: str = ""  # a mark of the file's pins, relations and loot
    emblem: str = ""

    @classmethod
    def of(cls, note: Note) -> Self:
        columns = {each.value: getattr(note, each) for each in Field if each not in _NOT_COLUMNS}
        unknown = {each.name for each in note.properties if not each.known}
        return cls(
            **columns | {"tags": tuple(note.tags)},
            properties=tuple((each.name, each.value) for each in note.properties),
            known=tuple(sorted({each.name for each in note.properties} - unknown)),
        )

    def marks(self) -> Marks:
        """An id stands as it is, so that an archive can renumber it."""
        values = {each: getattr(self, each) for each in Field}
        return {each: str(it or 0) if each in _IDS else mark(it) for each, it in values.items()}

    def taking(self, other: Self, fields: Collection[Field]) -> Self:
        return self.but(**{each.value: getattr(other, each) for each in fields})

    def put_on(self, note: Note, fields: Collection[Field]) -> None:
        for each in fields:
            if each not in _NOT_COLUMNS:
                setattr(note, each, getattr(self, each))
        note.tags = list(note.tags)
        if Field.PROPERTIES in fields or Field.KNOWN in fields:
            note.properties = tuple(
                Property(name, value, name in self.known) for name, value in self.properties
            )


def mark(value: Any) -> str:
    """Short, since an export writes one for each field into each file."""
    if isinstance(value, str):
        value = str(value).replace("\r\n", "\n")
    return b32encode(blake2b(msgspec.json.encode(value), digest_size=5).digest()).decode().lower()


class Agreed(NamedTuple):
    """A field as the file and the note had it when they last met. A link may be spelt otherwise."""

    there: str
    here: str


Agreement = dict[Field, Agreed]


def agreement(there: Marks, here: Marks) -> Agreement:
    return {each: Agreed(there[each], here[each]) for each in Field}


def stamp_of(agreed: Mapping[Field, Agreed]) -> str:
    return ".".join("~".join(dict.fromkeys(agreed[each])) for each in Field)


def read_stamp(stamp: str) -> Agreement | None:
    marks = [each.split("~") for each in stamp.split(".")]
    if len(marks) < len(Field):
        return None
    return {each: Agreed(both[0], both[-1]) for each, both in zip(Field, marks, strict=False)}


def renumbered_stamp(stamp: str, new: Renumber) -> str:
    agreed = read_stamp(stamp)
    if agreed is None:
        return stamp
    for field, table in _IDS.items():
        ids = (str(new(table, int(each))) if each.isdecimal() else each for each in agreed[field])
        agreed[field] = Agreed(*ids)
    return stamp_of(agreed)


def id_prefix(campaign: Campaign) -> str:
    """By which a campaign knows the files of its own export."""
    return mark([campaign.pk, campaign.created_at.timestamp()]) + "-"


def stand_in_prefix(campaign: Campaign) -> str:
    """Likewise the empty files for its characters, which are of no note."""
    return f"character-{id_prefix(campaign)}"
