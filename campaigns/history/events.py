"""The log stores events as ids and numbers, and words them for each viewpoint."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import msgspec

from campaigns import extensions
from campaigns.history.story import RoundPart, StoryPart
from campaigns.models import LogEntry

if TYPE_CHECKING:
    from campaigns.history.viewpoint import Viewpoint

SeatId = Annotated[int, msgspec.Meta(extra={"table": "seat"})]
SceneId = Annotated[int, msgspec.Meta(extra={"table": "scene"})]
SessionId = Annotated[int, msgspec.Meta(extra={"table": "session"})]
EntryId = Annotated[int, msgspec.Meta(extra={"table": "entry"})]


@dataclass(frozen=True)
class Words:
    text: str
    details: tuple[str, ...] = ()


class Topic(StrEnum):
    """What the Journal files an event under. The values stand in its address."""

    ENCOUNTERS = "encounters"
    ROLLS = "play"
    SCENES = "scenes"
    SHEETS = "characters"
    SEATS = "campaigns"
    TRANSFERS = "archives"


class LogEvent(msgspec.Struct, frozen=True):
    """One kind of log entry. The database stores its `kind`, so that never changes."""

    kind: ClassVar[str]
    topic: ClassVar[Topic | None] = None
    notable: ClassVar[bool] = False
    is_written_for_recap: ClassVar[bool] = False  # so a draft has it, though it is secret
    is_roll: ClassVar[bool] = False  # or what came of one

    def __init_subclass__(cls, **options: Any) -> None:
        if "kind" not in vars(cls):
            message = f"Give {cls.__name__} a `kind`, so that its name is not what is stored."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
            cls.kind = cls.__name__
        assert cls.kind not in extensions.event_types, (
            f"Two kinds of log entry are called {cls.kind}."
        )
        extensions.event_types[cls.kind] = cls

    @classmethod
    def kinds(cls) -> list[str]:
        """Its own, and those of the games that have added to it."""
        return [kind for kind, each in extensions.event_types.items() if issubclass(each, cls)]

    def words(self, reader: "Viewpoint") -> Words | str:
        raise NotImplementedError

    def entrances(self) -> Iterable[tuple[int, int]]:
        """The ids of a character and a scene, for each who comes into one that is under way."""
        return ()

    def tells_of_a_roll(self) -> bool:
        """Of a kind that `is_roll`, each does. Of an encounter's, some may."""
        return self.is_roll

    def highlights(self, reader: "Viewpoint") -> Iterable[str]:
        """What of it is worth telling in a recap, in the past tense."""
        return [as_words(self.words(reader)).text] if self.notable else []

    def for_recap(self, reader: "Viewpoint") -> Iterable[StoryPart]:
        """The same, for an event whose sentences a recap can join to others."""
        return self.highlights(reader)

    def in_round(self, reader: "Viewpoint") -> RoundPart | None:
        return None


class ToldInParts:
    """For an event that gives a recap parts to join, each of which is a highlight by itself."""

    __slots__ = ()

    def for_recap(self, reader: "Viewpoint") -> Iterable[StoryPart]:
        raise NotImplementedError

    def highlights(self, reader: "Viewpoint") -> list[str]:
        return list(map(str, self.for_recap(reader)))


def event_of(entry: LogEntry) -> LogEvent:
    return msgspec.convert(entry.data, extensions.event_types[entry.kind], str_keys=True)


def as_words(words: Words | str) -> Words:
    return Words(words) if isinstance(words, str) else words


def worded(entry: LogEntry, reader: "Viewpoint") -> Words:
    return as_words(event_of(entry).words(reader.as_of(entry)))
