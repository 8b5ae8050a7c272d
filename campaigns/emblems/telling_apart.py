"""No two in a scene look alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product

from campaigns.emblems.designs import Charge, Colour, Design, Field

# Across a room, each of these passes for the other.
LIKE = {Colour.SLATE: Colour.IRON, Colour.SEA: Colour.TEAL, Colour.AMBER: Colour.RUST}


def look(design: Design) -> tuple[Colour, Charge]:
    """What the eye goes by. The field is too faint."""
    return LIKE.get(design.colour, design.colour), design.charge


def told_apart(wanted: Sequence[Design]) -> list[Design]:
    """The first to want a look keeps it. The others keep their colour, with another charge."""
    first = {look(design): place for place, design in reversed(list(enumerate(wanted)))}
    given = {place: wanted[place] for place in first.values()}
    looks = set(first)
    for place, design in enumerate(wanted):
        if place not in given:
            given[place] = _other(design, looks, set(given.values()))
            looks.add(look(given[place]))
    return [given[place] for place in range(len(wanted))]


def _other(design: Design, looks: set[tuple[Colour, Charge]], taken: set[Design]) -> Design:
    """In a crowd that has used up the charges of a colour, only the field is left to differ."""
    for each in _recharged(design):
        if look(each) not in looks:
            return each
    rest = (Design(design.colour, field, charge) for field, charge in product(Field, Charge))
    return next((each for each in chain([design], rest) if each not in taken), design)


def _recharged(design: Design) -> Iterator[Design]:
    charges = list(Charge)
    start = charges.index(design.charge)
    return (replace(design, charge=charge) for charge in charges[start:] + charges[:start])
