"""What a PC or the stash holds, as the table may know it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.search_text import name_order
from characters.access import shown_pcs
from characters.models import Character
from loot.events import STASH, Portion
from loot.game import Description, loot_of
from loot.models import Holding, Loot
from rules.loot import Goods, Money


def description_of(campaign: Campaign, goods: Goods, loot: Loot | None) -> Description:
    """Goods that a sheet only counts, such as doses, go by the name of the loot that they were."""
    plain = loot_of(campaign).describe(campaign, goods)
    if plain.is_named or not loot or loot.name in ("", plain.name):
        return plain
    return replace(plain, name=loot.name, figures=plain.figures or plain.name)


def portion(goods: Goods, description: Description, number: int) -> Portion:
    return Portion("" if isinstance(goods, Money) else description.name, number)


@dataclass(frozen=True)
class Lot:
    """Some things that are alike, and came as the same loot or as none."""

    goods: Goods
    description: Description
    number: int
    rows: tuple[Holding, ...] = ()  # none for what is on a sheet with no label

    @property
    def loot(self) -> Loot | None:
        return self.rows[0].loot if self.rows else None

    @property
    def holding_id(self) -> int | None:
        """By which its text and picture are opened, if it came as loot."""
        return self.rows[0].pk if self.loot else None

    @property
    def id(self) -> str:
        """It tells nothing of the loot that is still to be found."""
        return sha256(f"{self.holding_id}:{self.description.key}".encode()).hexdigest()[:12]

    @property
    def token(self) -> str:
        """What a form posts. With the number in it, a second tap finds that it has changed."""
        return f"{self.id}-{self.number}"

    @property
    def is_money(self) -> bool:
        return isinstance(self.goods, Money)


def holdings(campaign: Campaign, pc: Character | None) -> QuerySet[Holding]:
    return Holding.objects.filter(campaign=campaign, character=pc)


def _filled(campaign: Campaign, pc: Character | None) -> QuerySet[Holding]:
    return holdings(campaign, pc).filter(number__gt=0).select_related("loot__note")


def in_stash(campaign: Campaign) -> list[Lot]:
    """Money first. Rows that differ only in secret are one lot."""
    alike: dict[tuple[int | None, str], list[Holding]] = defaultdict(list)
    for row in _filled(campaign, None):
        alike[row.loot_id, loot_of(campaign).describe(campaign, row.goods).key].append(row)
    lots = (
        Lot(
            goods=rows[0].goods,
            description=description_of(campaign, rows[0].goods, rows[0].loot),
            number=sum(row.number for row in rows),
            rows=tuple(rows),
        )
        for rows in alike.values()
    )
    return sorted(lots, key=lambda lot: (not lot.is_money, name_order(lot.description.name)))


def on_sheet(campaign: Campaign, pc: Character) -> list[Lot]:
    return _labelled(campaign, pc, _filled(campaign, pc))


def _labelled(campaign: Campaign, pc: Character, labels: Iterable[Holding]) -> list[Lot]:
    """Where a sheet has fewer things than labels, the oldest labels have lapsed."""
    game = loot_of(campaign)
    by_key: dict[str, list[Holding]] = defaultdict(list)
    for label in labels:
        by_key[game.describe(campaign, label.goods).key].insert(0, label)
    lots = []
    for goods, number in game.carried(campaign, pc.sheet):
        plain = game.describe(campaign, goods)
        for label in by_key.pop(plain.key, ()):
            if some := min(number, label.number):
                lots.append(Lot(goods, description_of(campaign, goods, label.loot), some, (label,)))
                number -= some
        if number:
            lots.append(Lot(goods, plain, number))
    return lots


def held_by(campaign: Campaign, pc: Character | None) -> list[Lot]:
    return on_sheet(campaign, pc) if pc else in_stash(campaign)


def holders(campaign: Campaign, pieces: Collection[Loot]) -> list[str]:
    """The names of those who now have some of this loot, with the stash last."""
    labels: dict[int | None, list[Holding]] = defaultdict(list)
    rows = Holding.objects.filter(campaign=campaign, number__gt=0).select_related("loot")
    for row in rows.defer("loot__text"):
        labels[row.character_id].append(row)
    names = [
        pc.name
        for pc in shown_pcs(campaign)
        if any(lot.loot in pieces for lot in _labelled(campaign, pc, labels[pc.pk]))
    ]
    return [*names, STASH] if any(row.loot in pieces for row in labels[None]) else names
