"""What changes hands in any game, and how money is shared out."""

from typing import Generic, NamedTuple, TypeVar

from rules.errors import RuleError
from rules.state import State

MAX_AMOUNT = 99_999  # of one thing, in one move

G = TypeVar("G", covariant=True)


class Goods(State, frozen=True):
    """One of something that a sheet can hold. Each game has its own sorts."""


class Money(Goods, frozen=True, tag_field="kind", tag="money"):
    """One of the game's coin."""


class Stack(NamedTuple, Generic[G]):
    goods: G
    number: int


class Split(NamedTuple):
    each: int
    left_over: int


def split(amount: int, among: int) -> Split:
    """Equal whole shares."""
    if among < 1:
        raise RuleError("Choose who gets a share.", "among")
    return Split(*divmod(amount, among))
