"""What binds one person to others, for the web's side panel and the person's own page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns import games
from characters.access import plays
from characters.models import Character
from people import relation_lines
from people.ends import End
from people.faces import Face
from people.game import Bond, Feeling, InnerLife
from people.network import Network
from people.relation_lines import LISTED, RelationLine


class Felt(NamedTuple):
    feeling: Feeling
    face: Face | None  # of whoever is at the other end


class Heart(NamedTuple):
    """All that someone loves, or hates."""

    bond: Bond
    room: str
    felt: list[Felt]


@dataclass(frozen=True)
class Bonds:
    face: Face
    hearts: list[Heart]
    inner: InnerLife
    memories: list[tuple[str, Face | None]]
    from_others: list[Felt]
    more_from_others: int
    relations: list[RelationLine]
    more_relations: int


def feelings_in(network: Network) -> list[Feeling]:
    game = games.of(network.seat.campaign).feelings
    return game.feelings(network) if game else []


class BondsOf:
    """In two steps, so that a page can load the faces of all its parts at once."""

    def __init__(
        self,
        network: Network,
        feelings: Sequence[Feeling],
        end: End,
        character: Character | None,
        listed: int = LISTED,
        near: Network | None = None,
    ) -> None:
        """The relations are read from `near`, for a page that has no need of the others."""
        self.near = near or network
        self.end = end
        self.listed = listed
        self.own = [each for each in feelings if each.owner == end]
        self.from_others = [each for each in feelings if each.target == end]
        self.from_others.sort(key=lambda each: network.in_order(each.owner))
        self.ties = relation_lines.in_order(self.near, self.near.ties_of(end), end)
        game = games.of(network.seat.campaign).feelings
        self.inner = InnerLife({})
        if game and character and plays(network.seat, character):
            self.inner = game.inner_life(network, character)

    def ends(self) -> Iterator[End]:
        yield self.end
        yield from (each.target for each in self.own if each.target)
        yield from (each.end for each in self.inner.memories if each.end)
        yield from (each.owner for each in self.from_others[: self.listed])
        yield from relation_lines.ends_of(self.ties[: self.listed])

    def with_faces(self, faces: Mapping[End, Face]) -> Bonds:
        def face_of(end: End | None) -> Face | None:
            return faces.get(end) if end else None

        hearts = [
            Heart(
                bond,
                self.inner.room.get(bond, ""),
                [Felt(each, face_of(each.target)) for each in self.own if each.bond is bond],
            )
            for bond in (Bond.LOVE, Bond.HATE)
        ]
        return Bonds(
            face=faces[self.end],
            hearts=[each for each in hearts if each.room or each.felt],
            inner=self.inner,
            memories=[(each.name, face_of(each.end)) for each in self.inner.memories],
            from_others=[
                Felt(each, face_of(each.owner)) for each in self.from_others[: self.listed]
            ],
            more_from_others=len(self.from_others[self.listed :]),
            relations=relation_lines.lines(self.near, self.ties[: self.listed], self.end, faces),
            more_relations=len(self.ties[self.listed :]),
        )
