"""Preparing loot, which is the GM's secret until it is given."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns import extensions
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Picture, Seat
from loot import amounts, lots, ties
from loot.events import LootPrepared, Preparation
from loot.models import Holding, Home, Loot
from loot.ties import Tie
from notes import revealing
from notes.links import LinkIndex
from notes.models import Note
from rules.errors import RuleError
from rules.loot import Goods
from scenes.models import Scene

MAX_LOOT = 50  # in one scene or place


class Overtaken(Stale):
    """Someone else has changed it since the form was opened."""


@dataclass(frozen=True)
class Details:
    goods: Goods
    name: str = ""
    amount: str = "1"
    text: str = ""
    note: Note | None = None

    @classmethod
    def of(cls, loot: Loot) -> Self:
        return cls(loot.goods, loot.name, loot.amount, loot.text, loot.note)


def stamp(loot: Loot) -> str:
    said = (loot.goods, loot.name, loot.amount, loot.text, loot.note_id)
    return sha256(msgspec.json.encode([said, loot.scene_id, loot.place_id])).hexdigest()[:16]


def at(home: Home) -> QuerySet[Loot]:
    return Loot.objects.filter(**_columns_for(home))


def _columns_for(home: Home | None) -> dict[str, int | None]:
    return {
        "scene_id": home.pk if isinstance(home, Scene) else None,
        "place_id": home.pk if isinstance(home, Note) else None,
    }


def _check_room(transaction: CampaignTransaction, home: Home) -> None:
    if at(transaction.fresh(home)).count() >= MAX_LOOT:
        raise RuleError(f"“{home}” holds {MAX_LOOT} pieces of loot, which is the limit.", "home")


def _log(transaction: CampaignTransaction, loot: Loot, how: Preparation) -> None:
    name = loot.name or lots.description_of(transaction.campaign, loot.goods, None).name
    transaction.log(LootPrepared(name, how), secret=True)


def _new(
    transaction: CampaignTransaction,
    home: Home,
    details: Details,
    links: tuple[Tie, ...],
    picture: int | None,
) -> Loot:
    loot = Loot(
        campaign=transaction.campaign,
        goods=details.goods,
        name=details.name,
        amount=amounts.checked(details.amount),
        text=details.text,
        ties=links,
        note=details.note,
        picture_id=picture,
        **_columns_for(home),
    )
    return transaction.create(loot)


def prepare(
    seat: Seat, home: Home, details: Details, picture: Picture | None = None, key: str = ""
) -> Loot:
    links = ties.in_text(LinkIndex(seat), details.text)
    with write(seat, key) as transaction:
        _check_room(transaction, home)
        if details.note:
            transaction.fresh(details.note)
        loot = _new(transaction, home, details, links, picture.pk if picture else None)
        _log(transaction, loot, Preparation.PREPARED)
        return loot


def change(seat: Seat, loot: Loot, home: Home | None, details: Details, seen: str = "") -> None:
    """`seen` is the `stamp` of what the form showed. What was given stays as it was given."""
    amount = amounts.checked(details.amount)
    links = ties.in_text(LinkIndex(seat), details.text, loot.ties)
    with write(seat) as transaction:
        loot = transaction.fresh(loot)
        if seen and seen != stamp(loot):
            raise Overtaken("Not saved yet. Someone has changed this meanwhile.")
        if amount.isdecimal() and int(amount) < loot.given:
            raise RuleError(f"{loot.given} have been given already, and count too.", "amount")
        if home and not at(home).filter(pk=loot.pk).exists():
            _check_room(transaction, home)
            transaction.update(loot, **_columns_for(home))
        transaction.update(
            loot,
            goods=details.goods,
            name=details.name,
            amount=amount,
            rolled=loot.rolled if amount == loot.amount else None,
            text=details.text,
            ties=links,
            note_id=details.note.pk if details.note else None,
        )
        if transaction.changes:
            _log(transaction, loot, Preparation.CHANGED)


def reveal(seat: Seat, loot: Loot, stamp: str, number: int) -> None:
    """One secret passage of its own text, by its number in the text that was seen."""
    text = revealing.revealed(loot.text, revealing.as_seen(loot.text, stamp, number))
    links = ties.in_text(LinkIndex(seat), text, loot.ties)
    with write(seat) as transaction:
        fresh = transaction.fresh(loot)
        if fresh.text != loot.text:
            raise Stale(revealing.CHANGED)
        transaction.update(fresh, text=text, ties=links)
        _log(transaction, fresh, Preparation.REVEALED)


def set_picture(seat: Seat, loot: Loot, picture: Picture | None) -> None:
    with write(seat) as transaction:
        loot = transaction.fresh(loot)
        transaction.update(loot, picture_id=picture.pk if picture else None)
        if transaction.changes:
            _log(transaction, loot, Preparation.CHANGED)
    for tidy in extensions.after_losing_pictures:
        tidy(seat.campaign)


def remove(seat: Seat, loot: Loot) -> None:
    """Whoever holds some of it keeps its text and picture."""
    with write(seat) as transaction:
        loot = transaction.fresh(loot)
        if not Holding.objects.filter(loot=loot).exists():
            transaction.delete(loot)
        elif loot.scene_id or loot.place_id:
            transaction.update(loot, **_columns_for(None))
        else:
            raise Stale("That has been removed already.")
        _log(transaction, loot, Preparation.REMOVED)


def copy_to_scene(transaction: CampaignTransaction, original: Scene, copy: Scene) -> None:
    """All of it as it was prepared, whatever has been given since."""
    for loot in at(original).select_related("note"):
        _new(transaction, copy, Details.of(loot), loot.ties, loot.picture_id)


def never_given(scenes: QuerySet[Scene], places: QuerySet[Note]) -> QuerySet[Loot]:
    """What lies there that no sheet or stash has a label of, even one that Undo has removed."""
    there = Loot.everything.filter(Q(scene__in=scenes) | Q(place__in=places))
    return there.exclude(Exists(Holding.everything.filter(loot=OuterRef("pk"))))
