"""Relations as a page lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from people.ends import End
from people.faces import Face
from people.network import Network, Tie

LISTED = 30  # on a live page, which links to the rest


@dataclass(frozen=True)
class RelationLine:
    """It reads "source, label, target", on the pages of both."""

    id: int | None  # only for the GM: a gap between ids would tell of a secret one
    source: Face
    label: str
    target: Face
    other: Face  # the end whose page this is not
    secret: bool

    @property
    def awaits(self) -> list[str]:
        """For the GM: whom the table must know of before it is shown a known relation."""
        return [each.name for each in (self.source, self.target) if each.is_secret]


def in_order(network: Network, ties: Sequence[Tie], end: End) -> list[Tie]:
    return sorted(ties, key=lambda tie: (network.in_order(tie.other(end)), tie.label))


def ends_of(ties: Sequence[Tie]) -> list[End]:
    return [end for tie in ties for end in (tie.source, tie.target)]


def lines(
    network: Network, ties: Sequence[Tie], end: End, faces: Mapping[End, Face]
) -> list[RelationLine]:
    return [
        RelationLine(
            id=tie.id if network.seat.is_gm else None,
            source=faces[tie.source],
            label=tie.label,
            target=faces[tie.target],
            other=faces[tie.other(end)],
            secret=tie.secret,
        )
        for tie in ties
        if tie.source in faces and tie.target in faces
    ]
