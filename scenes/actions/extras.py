"""Numbered GMCs who belong to one scene, and stay out of the roster."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import capfirst

from accounts.models import NAME_LENGTH
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters.actions import check_room
from characters.game import sheets_of
from characters.models import Character, CharacterSheet
from characters.roster_import import fresh_extra
from rules.errors import RuleError
from scenes import events, mask_periods
from scenes.actions import casting, masks, planning
from scenes.game import check_plan, scenes_of
from scenes.models import Appearance, MaskPeriod, Scene
from scenes.plans import AppearancePlan

MAX_NAME = NAME_LENGTH - len(" 1000")


@dataclass(frozen=True)
class ExtrasRequest:
    number: int
    name: str
    like: Character | str  # a GMC to copy, or the key of a stock one
    entrance: casting.Entrance


def extra_choices(campaign: Campaign, characters: Iterable[Character]) -> list[tuple[str, str]]:
    """What extras can be like, as a form's choices."""
    stock = [(key, f"{key.title()}: {words}") for key, (words, _) in _stock(campaign).items()]
    return stock + [(str(each.pk), f"Like {each}") for each in characters if each.is_gmc]


def _stock(campaign: Campaign) -> dict[str, tuple[str, CharacterSheet]]:
    return sheets_of(campaign).stock()


def add(seat: Seat, scene: Scene, order: ExtrasRequest, key: str = "") -> None:
    with write(seat, key) as transaction:
        scene = casting.unplayed(transaction, scene)
        check_room(transaction, order.number)
        casting.check_room(transaction, scene, order.number)
        name, sheet = _name_and_sheet(transaction.campaign, order)
        bring_in(transaction, scene, order.number, name, sheet, order.entrance)


def bring_in(
    transaction: CampaignTransaction,
    scene: Scene,
    how_many: int,
    name: str,
    sheet: CharacterSheet,
    entrance: casting.Entrance,
) -> None:
    """The caller has checked that there is room for them."""
    first = last_number(scene, name) + 1
    added = [
        make_one(transaction, scene, f"{name} {number}", sheet, entrance).character_id
        for number in range(first, first + how_many)
    ]
    unseen = entrance.hidden or not scene.is_open
    transaction.log(events.ExtrasAdded(scene.pk, tuple(added)), secret=unseen)
    check_plan(transaction)


def make_one(
    transaction: CampaignTransaction,
    scene: Scene,
    name: str,
    like: CharacterSheet,
    entrance: casting.Entrance,
    plan: AppearancePlan | None = None,
) -> Appearance:
    """The caller logs it, and checks the plan."""
    extra = transaction.create(fresh_extra(transaction.campaign, name, like))
    appearance = planning.cast(transaction, scene, extra, plan)
    casting.prepare(transaction, appearance, entrance)
    if scene.is_open:
        masks.before_entering(transaction, appearance)
        scenes_of(transaction.campaign).enter(transaction, appearance)
    return appearance


def _name_and_sheet(campaign: Campaign, order: ExtrasRequest) -> tuple[str, CharacterSheet]:
    like = order.like
    name = capfirst(order.name)
    if isinstance(like, str):
        stock = _stock(campaign)
        if like not in stock:
            raise RuleError("Choose what they are like.", "like")
        _, sheet = stock[like]
        return name or like.title(), sheet
    if name:
        return name, like.sheet
    alias = _alias_of(like)
    if not (alias or like.met or order.entrance.hidden) and _is_hidden_anywhere(like):
        raise RuleError(f"{like} is hidden from the table, so give these another name.", "name")
    return re.sub(r" \d+$", "", alias or like.name)[:MAX_NAME], like.sheet


def _alias_of(gmc: Character) -> str:
    """Any that the GMC has now, or is to have."""
    disguised = Appearance.counting().filter(character=gmc, alias__gt="")
    unplayed = disguised.filter(Q(present=True) | Q(entered=None)).first()
    return gmc.alias or (unplayed.alias if unplayed else mask_periods.last_seen_alias(gmc))


def _is_hidden_anywhere(gmc: Character) -> bool:
    """Or was, at an entrance that has been undone."""
    models = (Appearance, MaskPeriod)
    return any(each.everything.filter(character=gmc, hidden=True).exists() for each in models)


def last_number(scene: Scene, name: str) -> int:
    """The highest number after this name, in the roster or in this scene."""
    here = Appearance.objects.filter(scene=scene).values("character")
    others = Character.objects.filter(
        Q(is_extra=False) | Q(pk__in=here), campaign=scene.campaign_id
    )
    pattern = re.compile(rf"{re.escape(name)} ([0-9]{{1,3}})", re.IGNORECASE)
    found = map(pattern.fullmatch, others.values_list("name", flat=True))
    return max((int(match[1]) for match in found if match), default=0)
