from typing import Protocol

from rules.state import LabelledEnum


class Someone(Protocol):
    @property
    def is_gmc(self) -> bool: ...


class Side(LabelledEnum):
    PARTY = "party"
    FOES = "foes"
    THIRD = "third"
    FOURTH = "fourth"

    @property
    def label(self) -> str:
        return f"The {self} side" if self in (Side.THIRD, Side.FOURTH) else f"The {self}"

    @classmethod
    def usual(cls, who: Someone) -> "Side":
        return cls.FOES if who.is_gmc else cls.PARTY
