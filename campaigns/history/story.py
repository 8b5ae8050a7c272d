"""What an event adds to a recap or to the report of a round. All of it is plain text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FightBegan:
    sentence: str
    noun: str = "fight"

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class FightEnded:
    sentence: str

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class Deed:
    """Those with the same `who` and `verb` share a sentence: “Ash felled Cur and Varr”."""

    who: str
    verb: str
    what: str
    fallen: int | None = None  # the character whom it took out of the fight

    def __str__(self) -> str:
        return f"{self.who} {self.verb} {self.what}"


@dataclass(frozen=True)
class Fall:
    """By nobody's hand."""

    sentence: str
    fallen: int

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class CloseCall:
    """Only a character's last in a fight is told, and none if the character then fell."""

    sentence: str
    character: int

    def __str__(self) -> str:
        return self.sentence


StoryPart = str | FightBegan | FightEnded | Deed | Fall | CloseCall


@dataclass(frozen=True)
class RoundPart:
    """What an event says of the round that is being fought in a scene."""

    scene: int | None
    lines: tuple[str, ...] = ()
    closes: int = 0  # the number of the round that is over with it
    is_boundary: bool = False  # nothing earlier belongs to the same round
