"""All that a Step sheet's page says, as plain data."""

from collections.abc import Iterator

from characters.sheet_parts import SheetEntry, SheetPart, TrackLine
from characters.step.cards import Card
from characters.step.sheets import SheetLayout
from rules.step.sheet import INCAPACITATED


def tracks(card: Card) -> list[TrackLine]:
    left, most = card.bar or (None, None)
    return [TrackLine("wounds", "Wounds", card.state, left, most, is_exact=most == INCAPACITATED)]


def parts(layout: SheetLayout) -> Iterator[SheetPart]:
    sheet = layout.sheet
    for attribute, skills in layout.traits:
        lines = [SheetEntry(it.name, it.rating, str(it.step)) for it in (attribute, *skills)]
        yield SheetPart(attribute.name, lines)
    figures = [SheetEntry("Size", sheet.size), SheetEntry("Move", layout.move)]
    yield SheetPart("In a fight", figures + _described(layout.figures))
    silver = [SheetEntry("Silver", sheet.silver)] if sheet.silver else []
    yield SheetPart("Gear", [*_described(layout.gear), *silver, *map(SheetEntry, sheet.items)])
    yield SheetPart("Conditions", _described(layout.conditions))


def _described(things: list[tuple[str, str]]) -> list[SheetEntry]:
    return [SheetEntry(name, text=text) for name, text in things]
