"""What the GM's page has in a fight of any game: the sides, and what to keep in mind."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.models import Seat
from campaigns.web.context import Context
from characters.summary import CharacterSummary
from play.keep_in_mind import Point, ability_points, secret_points
from play.reveal_buttons import Mask
from rules.sides import Side
from scenes.models import Appearance, Scene

ROOMY = 6  # fighters in a column; with more, each gets a thinner row
THIN = 12  # and with more than this, two share a row


@dataclass(frozen=True, kw_only=True)
class GmFighter:
    """A row in a side's column. A game adds its health, and the rest of what the row says."""

    card: CharacterSummary
    side: Side
    mask: Mask
    out: bool
    selected: bool = False
    acts: bool = False  # in what has just happened, or in this turn
    struck: bool = False  # by what has just happened


@dataclass(frozen=True)
class GmSide:
    side: Side
    rows: list[GmFighter]

    @property
    def standing(self) -> int:
        return len([row for row in self.rows if not row.out])


@dataclass(frozen=True)
class Flank:
    """The sides that share a column."""

    sides: list[GmSide]

    @property
    def size(self) -> int:
        return sum(len(each.rows) for each in self.sides)

    @property
    def is_thin(self) -> bool:
        return self.size > ROOMY

    @property
    def is_packed(self) -> bool:
        return self.size > THIN


@dataclass(frozen=True)
class GmFight(Context):
    """What `play/gm_fight.html` needs, beside the `GmContext`."""

    left: Flank
    right: Flank
    points: list[Point]


def gm_fight(
    seat: Seat,
    scene: Scene,
    cast: Iterable[Appearance],
    rows: Sequence[GmFighter],
    points: Iterable[Point] = (),
    lesser: Iterable[Point] = (),
) -> GmFight:
    """The game's own `points` come before the abilities and the secrets, and `lesser` after."""
    sides = [GmSide(side, [row for row in rows if row.side is side]) for side in Side]
    standing = {row.card.id for row in rows if not row.out}
    able = [each for each in cast if each.character_id in standing]
    return GmFight(
        left=Flank([each for each in sides if each.rows and each.side is Side.PARTY]),
        right=Flank([each for each in sides if each.rows and each.side is not Side.PARTY]),
        points=[*points, *ability_points(able), *secret_points(seat, scene.pk), *lesser],
    )
