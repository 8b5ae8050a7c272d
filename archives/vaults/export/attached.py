"""Each note's pins, relations and loot, as a GM's export lists them."""

from collections import defaultdict

import msgspec

from archives.vaults.export.layout import Layout
from archives.vaults.export.links import Respelling
from archives.vaults.own_block import Attached, LootLine, PinLine, RelationLine
from loot import ties
from loot.models import Loot
from maps.models import Pin
from people.models import Relation


class AttachedRows:
    """A relation stands in the file of the note that it is from, or else of the one it is to."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._pins: dict[int, list[PinLine]] = defaultdict(list)
        self._relations: dict[int, list[RelationLine]] = defaultdict(list)
        self._loot: dict[int, list[LootLine]] = defaultdict(list)
        campaign = layout.seat.campaign_id
        for pin in Pin.objects.filter(map__campaign=campaign):
            self._add_pin(pin)
        for relation in Relation.objects.filter(campaign=campaign):
            self._add_relation(relation)
        for loot in Loot.objects.filter(campaign=campaign, place__isnull=False):
            self._add_loot(loot)

    def of(self, note_id: int) -> Attached:
        return Attached(
            tuple(self._pins[note_id]), tuple(self._relations[note_id]), tuple(self._loot[note_id])
        )

    def _link(self, kind: str, pk: int | None) -> str:
        name = self.layout.link_to(kind, pk)
        return f"[[{name}]]" if name else ""

    def _character(self, pk: int | None) -> str:
        found = self.layout.index.target("character", pk)
        return found.name if found else ""

    def _add_pin(self, pin: Pin) -> None:
        note = self._link("note", pin.note_id)
        character = self._character(pin.character_id)
        if note or character or pin.label or pin.is_party:
            line = PinLine(pin.x, pin.y, pin.label, note, character, pin.secret, pin.is_party)
            self._pins[pin.map_id].append(line)

    def _add_relation(self, row: Relation) -> None:
        inward = row.from_note_id is None
        owner = row.to_note_id if inward else row.from_note_id
        note = "" if inward else self._link("note", row.to_note_id)
        character = self._character(row.from_character_id if inward else row.to_character_id)
        if owner and (note or character):
            line = RelationLine(row.label, note, character, inward, row.secret, row.outsider)
            self._relations[owner].append(line)

    def _text(self, loot: Loot) -> str:
        """With its links spelt as from its place's file, in which it stands."""
        text = ties.as_note(self.layout.seat.campaign, loot.text, loot.ties)
        text.pk = loot.place_id
        return Respelling(self.layout, text).of(loot.text)

    def _add_loot(self, loot: Loot) -> None:
        """As much as is still to be found."""
        if loot.place_id in self.layout.notes and loot.left != 0:
            line = LootLine(
                goods=msgspec.json.encode(loot.goods).decode(),
                name=loot.name,
                text=self._text(loot),
                amount=loot.amount if loot.left is None else str(loot.left),
                note=self._link("note", loot.note_id),
                picture=self._link("picture", loot.picture_id),
            )
            self._loot[loot.place_id].append(line)
