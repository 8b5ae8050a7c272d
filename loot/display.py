"""A piece of loot or a lot, as a line of a list, and its texts for one viewer."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from loot import lots, ties
from loot.access import note_of, picture_of
from loot.game import loot_of
from loot.lots import Lot
from loot.models import Loot
from notes.links import LinkIndex
from notes.showing import Showing, Taps
from notes.targets import LinkTarget
from rules.loot import Money


@dataclass(frozen=True)
class Line:
    id: str
    name: str
    summary: str
    icon: str
    picture: str  # the address of its small size
    url: str
    number: int | None  # None while dice are still to be rolled
    is_money: bool
    token: str  # by which an action knows whether it has changed since
    secret: str = ""


def picture_url(loot: Loot | None, route: str = "small_picture") -> str:
    picture = picture_of(loot) if loot else None
    return reverse(route, args=[loot.campaign_id, picture]) if loot and picture else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _how_many(loot: Loot) -> str:
    if loot.left is None:
        return "rolled when given"
    rolled = "" if loot.rolled is None else f"rolled {loot.total}"
    partly = f"{loot.left} left" if loot.given and loot.left else ""
    return _joined(rolled, partly)


def of_loot(campaign: Campaign, loot: Loot) -> Line:
    """For the GM only."""
    game = loot_of(campaign)
    description = lots.description_of(campaign, loot.goods, loot)
    is_money = isinstance(loot.goods, Money)
    if is_money:
        name = loot.name or game.money(loot.amount)
        what = game.money(loot.amount) if loot.name else description.sort
    else:
        name = description.name + ("" if loot.amount == "1" else f" × {loot.amount}")
        what = _joined(description.sort, description.figures)
    return Line(
        id=str(loot.pk),
        name=name,
        summary=_joined(what, _how_many(loot)),
        icon=description.icon,
        picture=picture_url(loot),
        url=loot.get_absolute_url(),
        number=loot.left,
        is_money=is_money,
        token=str(loot.given),
        secret=game.secret_of(loot.goods),
    )


def of_lot(campaign: Campaign, lot: Lot) -> Line:
    description = lot.description
    can_be_opened = lot.loot is not None and lot.loot.is_described
    return Line(
        id=lot.id,
        name=lots.portion(lot.goods, description, lot.number).words(campaign),
        summary=_joined(description.sort, description.figures),
        icon=description.icon,
        picture=picture_url(lot.loot),
        url=reverse("held_thing", args=[campaign.pk, lot.holding_id]) if can_be_opened else "",
        number=lot.number,
        is_money=lot.is_money,
        token=lot.token,
    )


@dataclass(frozen=True)
class Texts:
    own: SafeString
    of_note: SafeString
    note: LinkTarget | None  # if the viewer may open the note's own page


def texts(index: LinkIndex, loot: Loot) -> Texts:
    own = _own_text(index, loot)
    note = note_of(loot)
    if note is None:
        return Texts(own, SafeString(), None)
    is_gm = index.seat.is_gm  # a player's taps on a note work only if it is shared
    of_note = index.html(note) if is_gm else index.html_of(note.text, like=note, with_dice=True)
    return Texts(own, of_note, index.target("note", note.pk))


def _own_text(index: LinkIndex, loot: Loot) -> SafeString:
    text = ties.as_note(index.seat.campaign, loot.text, loot.ties)
    if not index.seat.is_gm:
        return index.html(text)
    showing = Showing.of(index, text, index.parsed(text), Taps.DICE)
    showing.reveal_url = reverse("reveal_in_loot", args=[loot.campaign_id, loot.pk])
    return SafeString(showing.html())
