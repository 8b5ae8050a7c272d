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
    """A relation stands in the file of its first end that is a note, or else of its first."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._pins: dict[str | None, list[PinLine]] = defaultdict(list)
        self._relations: dict[str | None, list[RelationLine]] = defaultdict(list)
        self._loot: dict[str | None, list[LootLine]] = defaultdict(list)
        campaign = layout.seat.campaign_id
        for pin in Pin.objects.filter(map__campaign=campaign):
            self._add_pin(pin)
        for relation in Relation.objects.filter(campaign=campaign):
            self._add_relation(relation)
        for loot in Loot.objects.filter(campaign=campaign, place__isnull=False):
            self._add_loot(loot)

    def of(self, path: str) -> Attached:
        return Attached(
            tuple(self._pins[path]), tuple(self._relations[path]), tuple(self._loot[path])
        )

    def _path(self, note: int | None, character: int | None = None) -> str | None:
        """Nothing, for what is in the bin."""
        return self.layout.targets.get(
            ("character", character) if character else ("note", note or 0)
        )

    def _link(self, kind: str, pk: int | None) -> str:
        name = self.layout.link_to(kind, pk)
        return f"[[{name}]]" if name else ""

    def _end(self, note: int | None, character: int | None) -> tuple[str, str]:
        """A link to its file, and its name if it is a character."""
        if found := self.layout.index.target("character", character):
            return self._link("character", character), found.name
        return self._link("note", note), ""

    def _add_pin(self, pin: Pin) -> None:
        link, character = self._end(pin.note_id, pin.character_id)
        if link or pin.label or pin.is_party:
            line = PinLine(pin.x, pin.y, pin.label, link, character, pin.secret, pin.is_party)
            self._pins[self._path(pin.map_id)].append(line)

    def _add_relation(self, row: Relation) -> None:
        inward = row.from_note_id is None and row.to_note_id is not None
        own, other = (row.target, row.source) if inward else (row.source, row.target)
        link, character = self._end(other.note_id, other.character_id)
        if link:
            line = RelationLine(row.label, link, character, inward, row.secret, row.outsider)
            self._relations[self._path(own.note_id, own.character_id)].append(line)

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
            self._loot[self._path(loot.place_id)].append(line)
