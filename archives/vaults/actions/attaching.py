"""The pins, relations and loot that an exported file lists. An import adds, and never removes."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Q

from archives.vaults.content import mark
from archives.vaults.entries import Entry
from archives.vaults.own_block import LootLine, OwnBlock, PinLine
from archives.vaults.planning import Plan
from archives.vaults.report import Remark
from archives.vaults.stored import Made
from campaigns import games
from campaigns.models import SoftDeleteModel
from characters.models import Character
from loot import amounts, ties
from loot.actions.preparing import MAX_LOOT
from loot.game import goods_type_of
from loot.models import Loot
from loot.ties import Tie
from maps.models import MAX_PINS, Pin
from notes import derived
from notes.links import LinkIndex
from notes.models import MAX_TEXT, Note
from people.models import MAX_RELATIONS, Relation
from rules.errors import RuleError

MODELS = {model._meta.db_table: model for model in (Pin, Relation, Loot)}


def made(row: SoftDeleteModel) -> Made:
    values = [getattr(row, each.attname) for each in row._meta.concrete_fields]
    return Made(row._meta.db_table, row.pk, mark(values))


class Attaching:
    """Inside a `write`. What comes to a note that players read comes as a secret."""

    def __init__(self, plan: Plan, remarks: list[Remark]) -> None:
        self.plan = plan
        self.campaign = plan.seat.campaign
        self.remarks = remarks

    @cached_property
    def _characters(self) -> dict[str, int]:
        found = Character.objects.filter(campaign=self.campaign).order_by("-pk")
        return dict(found.values_list("name", "pk"))

    @cached_property
    def _index(self) -> LinkIndex:
        return LinkIndex(self.plan.seat)

    def attach(self, entry: Entry, note: Note) -> tuple[Made, ...]:
        own = entry.page.file.own if entry.page.file else None
        if own is None:
            return ()
        pins = Pin.objects.bulk_create(self._pins(entry, note, own.pins))
        relations = Relation.objects.bulk_create(self._relations(entry, note, own))
        loot = Loot.objects.bulk_create(self._loot(entry, note, own.loot))
        return tuple(made(each) for each in (*pins, *relations, *loot))

    def _remark(self, entry: Entry, words: str) -> None:
        self.remarks.append(Remark(str(entry.page), words))

    def _end(self, entry: Entry, link: str, name: str = "") -> tuple[int | None, int | None]:
        """A note's id or a character's. Someone who has no sheet here may have come as a note."""
        if name in self._characters:
            return None, self._characters[name]
        kind, pk = self.plan.target(link.strip("[]"), entry.page) or ("", None)
        if kind == "note" and Note.everything.filter(pk=pk or 0).exists():
            return pk, None
        return None, pk if kind == "character" else None

    def _pins(self, entry: Entry, note: Note, lines: tuple[PinLine, ...]) -> Iterator[Pin]:
        """One that the GM has moved or removed here is not added again."""
        had = set(Pin.everything.filter(map=note).values_list("note", "character", "label"))
        parties = set(Pin.party_markers(self.campaign.pk).values_list("label", flat=True))
        room = MAX_PINS - Pin.objects.filter(map=note).count()
        for line in lines:
            end = (None, None) if line.party else self._end(entry, line.note, line.character)
            name = line.character or line.note.strip("[]")
            is_lost = bool(name) and not any(end)
            label = line.label or (name.rpartition("/")[2][:80] if is_lost else "")
            if line.label in parties if line.party else (*end, label) in had:
                continue
            if room <= 0:
                self._remark(entry, f"Its map holds {MAX_PINS} pins, so some were not added.")
                return
            if is_lost:
                self._remark(entry, f"“{name}” is not here, so its pin is only a label.")
            room -= 1
            parties |= {label} if line.party else set()
            yield Pin(
                map=note,
                x=line.x,
                y=line.y,
                label=label,
                note_id=end[0],
                character_id=end[1],
                secret=line.secret or entry.is_shared or (is_lost and not line.label),
                is_party=line.party,
            )

    def _relations(self, entry: Entry, note: Note, own: OwnBlock) -> Iterator[Relation]:
        """Players may know a character who is here already, so those relations come as secrets."""
        if not own.relations:
            return
        names = ("from_note_id", "from_character_id", "to_note_id", "to_character_id", "label")
        character = self._characters.get(own.character)
        first = (None, character) if character else (note.pk, None)
        about = Q(from_character=character) if character else Q(from_note=note) | Q(to_note=note)
        had: set[tuple[Any, ...]] = set(Relation.everything.filter(about).values_list(*names))
        room = MAX_RELATIONS - Relation.objects.filter(campaign=self.campaign).count()
        for line in own.relations:
            other = self._end(entry, line.note, line.character)
            ends = (*other, *first) if line.inward else (*first, *other)
            values = (*ends, line.label)
            if not any(other) or other == first or not line.label or room <= 0:
                name = line.character or line.note.strip("[]")
                cause = f"“{name}” is not here" if room > 0 else "The campaign is full of them"
                self._remark(entry, f"{cause}, so the relation “{line.label}” was not added.")
            elif values not in had:
                had.add(values)
                room -= 1
                yield Relation(
                    campaign=self.campaign,
                    secret=line.secret or entry.is_shared or character is not None,
                    outsider=line.outsider,
                    **dict(zip(names, values, strict=True)),
                )

    def _ties(self, entry: Entry, text: str) -> tuple[Tie, ...]:
        """Without them, whoever is given the loot would not be shown the pictures in its text."""
        in_the_vault = tuple(
            Tie(mention.spelling).but(**{found[0]: found[1]})
            for mention in derived.of(text, True).mentions
            if (found := self.plan.target(mention.spelling, entry.page))
        )
        return ties.in_text(self._index, text, in_the_vault)

    def _loot(self, entry: Entry, note: Note, lines: tuple[LootLine, ...]) -> Iterator[Loot]:
        had = [(each.name, each.goods) for each in Loot.everything.filter(place=note)]
        room = MAX_LOOT - Loot.objects.filter(place=note).count()
        kind = goods_type_of(games.of(self.campaign))
        for line in lines:
            name = line.name or "Some loot"
            try:
                goods = msgspec.json.decode(line.goods, type=kind)
                amount = amounts.checked(line.amount)
            except (msgspec.DecodeError, RuleError):
                self._remark(entry, f"{name} was not added: it is not loot of this game.")
                continue
            if (line.name, goods) in had:
                continue
            if room <= 0:
                self._remark(entry, f"{name} was not added: a place holds {MAX_LOOT} pieces.")
                continue
            room -= 1
            text = line.text[:MAX_TEXT].replace("\0", "")
            yield Loot(
                campaign=self.campaign,
                place=note,
                name=line.name,
                text=text,
                ties=self._ties(entry, text),
                goods=goods,
                amount=amount,
                note_id=self._end(entry, line.note)[0],
                picture_id=self.plan.picture(line.picture, entry.page),
            )
