"""What has just happened in a fight, in any game, as plain data that is cut to its viewer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from campaigns.history.viewpoint import UNSEEN
from characters.summary import CharacterSummary

STEPS = 3  # of a bar that stands for a word


class MomentKind(StrEnum):
    """Each has its own art and sound. Of those that happen together, the earliest here leads."""

    FALL = "fall"  # a blow that takes someone out
    GAP = "gap"  # of a chase
    COLLISION = "collision"  # a disaster of the actor's own
    HIT = "hit"
    ARGUMENT = "argument"  # a blow in words
    DODGED = "dodged"
    BLOCKED = "blocked"  # by armor
    MANEUVER = "maneuver"
    HEAL = "heal"
    GUARD = "guard"  # getting ready to dodge or defend
    TRAVEL = "travel"
    OTHER = "other"
    MISS = "miss"  # whatever came to nothing


RANKS = {kind: rank for rank, kind in enumerate(MomentKind)}


@dataclass(frozen=True)
class Face:
    """`{% avatar face face.side %}` draws it."""

    id: int  # the public one, or 0 for someone unseen
    name: str
    side: str
    portrait: str = ""
    emblem: str = ""

    @classmethod
    def of(cls, card: CharacterSummary, side: str) -> Self:
        return cls(card.id, card.name, side, card.portrait, card.emblem)


NO_FACE = Face(0, UNSEEN, "unseen")


@dataclass(frozen=True)
class ShownDie:
    kind: str  # such as "d6"
    face: int


@dataclass(frozen=True)
class Reason:
    """One part of an explanation: "+1" and "for Hate". An amount that a die gave names the die."""

    amount: str
    words: str
    die: str = ""

    def __str__(self) -> str:
        return f"{self.amount} {self.words}".strip()


@dataclass(frozen=True)
class HealthBar:
    """It holds no more than its viewer may know: numbers, or a rough bar, or only a word."""

    kind: str  # its colour: "hp", "skep" or "eq"
    label: str  # "Hit Points"
    unit: str  # "HP"
    now: int
    before: int
    most: int
    exact: bool = True  # whether the three numbers may be printed
    word: str = ""
    word_before: str = ""
    stepped: bool = False  # drawn as `most` steps

    @property
    def filled(self) -> int:
        """In hundredths."""
        return self._share(self.now)

    @property
    def lost(self) -> int:
        return max(0, self._share(self.before) - self.filled)

    @property
    def is_low(self) -> bool:
        return self.now * STEPS <= self.most

    @property
    def steps(self) -> list[str]:
        lost = max(0, self.before - self.now)
        return ["kept"] * self.now + ["lost"] * lost + ["gone"] * (self.most - self.now - lost)

    def _share(self, points: int) -> int:
        return max(0, min(100, round(100 * points / self.most))) if self.most else 0


@dataclass(frozen=True, kw_only=True)
class Moment:
    kind: MomentKind
    headline: str  # "Varr hits Isolt"
    to_target: str = ""  # "Varr hits you"
    figure: str = ""  # "4"
    icon: str = ""  # drawn where there is no figure
    unit: str = ""  # "damage"
    actor: Face | None = None
    target: Face | None = None
    dice: tuple[ShownDie, ...] = ()
    reasons: tuple[Reason, ...] = ()
    change: HealthBar | None = None  # before and after, for `subject`
    ribbon: str = ""  # across the burst: "Down", "A perfect 6/10"
    perfect: bool = False  # the best that the dice can do

    @property
    def subject(self) -> Face | None:
        """The one that it happens to."""
        return self.target or self.actor

    @property
    def hurts(self) -> bool:
        """Whether the subject is the worse for it."""
        harmful = (MomentKind.HIT, MomentKind.FALL, MomentKind.ARGUMENT, MomentKind.COLLISION)
        return self.kind in harmful

    @property
    def befalls_the_party(self) -> bool:
        return self.subject is not None and self.subject.side == "party"

    @property
    def art(self) -> str:
        """The classes that pick its burst."""
        names = [self.kind.value]
        if self.change:
            names.append(f"of-{self.change.kind}")
        if self.perfect:
            names.append("perfect")
        return " ".join(f"burst-{name}" for name in names)

    @property
    def actor_is_left(self) -> bool:
        """The party is on the left, as its rows are."""
        if self.actor and self.actor.side == "party":
            return True
        return bool(self.target and self.target.side == "foes" and self.actor != self.target)


@dataclass(frozen=True)
class BeatMoments:
    """All that happens at once. It shows from beat `start` of its round until beat `end`."""

    moments: tuple[Moment, ...]
    start: int = 0
    end: int | None = None
    at: int = 0  # how far the count is seen to have got
    says: str = ""  # to a screen reader

    @property
    def ranked(self) -> list[Moment]:
        """Of two of a kind, what happens to the party comes first."""
        if len(self.moments) < 2:
            return list(self.moments)
        return sorted(self.moments, key=lambda it: (RANKS[it.kind], not it.befalls_the_party))

    @property
    def lead(self) -> Moment:
        return self.ranked[0]
