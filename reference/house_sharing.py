"""What a game gives `reference.views`, so that its house rules can be saved and copied."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaigns.models import Campaign, Seat
from reference.house_files import Rules


@dataclass(frozen=True)
class Difference:
    verb: str  # "New", "Replaces yours"
    name: str
    detail: str = ""


@dataclass(frozen=True)
class Part:
    """One key of the file, which the GM can take or leave."""

    key: str
    title: str
    differences: Sequence[Difference]


@dataclass(frozen=True)
class HouseSharing:
    """A game's side of it. `preview` and `take` raise `RuleError`, and `take` is one action."""

    page: Callable[[Seat], str]  # the address of the game's house rules
    written: Callable[[Campaign], Rules]  # structs may stand for objects
    preview: Callable[[Campaign, Rules], Sequence[Part]]
    take: Callable[[Seat, Rules], None]
