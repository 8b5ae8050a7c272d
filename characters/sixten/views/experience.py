"""The page on which XP is spent, with its ledger."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import Form, NameField
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned
from characters.access import known_names, played_by
from characters.models import LedgerLine
from characters.sixten import ledger
from characters.sixten.form_parts import slot_for
from characters.sixten.rulebook import rulebook_of
from characters.sixten.sheets import slot_names
from rules.errors import RuleError
from rules.sixten import advancement, slots
from rules.sixten.advancement import Purchase
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import (
    FIELDS,
    MAX_CATEGORIES,
    MAX_SLOTS,
    AnyCategoryKind,
    Category,
    Skill,
    Stat,
)
from rules.sixten.thresholds import Threshold

# Everything in the book that can be bought, by the value of its button.
SHOP: dict[str, Purchase] = {
    **{f"stat:{stat}": advancement.RaiseStat(stat) for stat in Stat},
    **{f"skill:{skill}": advancement.RaiseSkill(skill) for skill in Skill},
    **{f"threshold:{each}": advancement.RaiseThreshold(each) for each in Threshold},
    **{f"slot:{skill}": advancement.AddSlot(skill) for skill in MAX_SLOTS},
    **{f"empty:{skill}": advancement.EmptySlot(skill, Slot()) for skill in MAX_SLOTS},
    **{
        f"{skill}:{kind}": advancement.AddCategory(Category(skill, kind))
        for skill, kinds in FIELDS.items()
        for kind in kinds
    },
}


def _shop(rulebook: Rulebook) -> dict[str, Purchase]:
    return SHOP | {
        f"{kind.skill}:{kind}": advancement.AddCategory(Category(kind.skill, kind))
        for kind in rulebook.house.categories
    }


class BuyForm(Form):
    what = forms.CharField(error_messages={"required": "Choose what to buy."})
    xp = forms.IntegerField()
    old = NameField(required=False)
    text = NameField(required=False)
    reason = NameField(required=False)
    replace = forms.BooleanField(required=False)


@dataclass(frozen=True)
class Offer:
    """A button that raises one number by 1."""

    value: str  # its key in `SHOP`
    name: str
    now: int
    why_not: str
    brings: str = ""


class OfferGroup(NamedTuple):
    title: str
    cost: int
    offers: list[Offer]


class FilledSlot(NamedTuple):
    skill: Skill
    slot: Slot
    why_not: str  # it cannot be left empty
    name: str = ""  # of whoever is in it, as the reader knows them


@dataclass(frozen=True)
class ExperiencePage(Context):
    id: int
    name: str
    xp: int
    shelves: list[OfferGroup]
    categories: list[tuple[Skill, list[AnyCategoryKind]]]  # those that the PC can add
    owned: list[AnyCategoryKind]  # under any Skill, so that a second would be a duplicate
    slots: list[FilledSlot]
    known: list[str]  # names to suggest for a slot
    ledger: Iterable[LedgerLine]


@live(PEOPLE)
def experience(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    sheet = character.sixten
    if not isinstance(sheet, Pc):
        raise Http404
    viewpoint = Viewpoint(seat.campaign, seat.is_gm)
    rulebook = rulebook_of(seat.campaign)
    context = ExperiencePage(
        id=character.pk,
        name=character.name,
        xp=sheet.xp,
        shelves=_offer_groups(sheet, rulebook.options),
        categories=[(skill, _new_categories(sheet, skill, rulebook)) for skill in FIELDS],
        owned=[each.field for each in sheet.categories if not each.subject],
        slots=[
            FilledSlot(skill, slot, advancement.EmptySlot(skill, slot).why_not(sheet), name)
            for skill in MAX_SLOTS
            for slot, name in zip(
                slots.filled(sheet, skill), slot_names(sheet, skill, viewpoint, seat), strict=True
            )
        ],
        known=known_names(seat, character),
        ledger=LedgerLine.objects.filter(character=character),
    )
    return Page(f"XP of {character}", "characters", "characters/sixten/xp.html", context)


def _new_categories(sheet: Pc, skill: Skill, rulebook: Rulebook) -> list[AnyCategoryKind]:
    if sum(each.skill is skill for each in sheet.categories) >= MAX_CATEGORIES:
        return []
    kinds = rulebook.categories(skill)
    return [kind for kind in kinds if kind.takes_subject or not sheet.owns(skill, kind)]


def _offer_groups(sheet: Pc, options: Options) -> list[OfferGroup]:
    def offer(value: str, name: str, now: int) -> Offer:
        purchase = SHOP[value].under(sheet, options)
        return Offer(value, name, now, purchase.why_not(sheet, options), purchase.brings)

    skills = [offer(f"skill:{skill}", skill.label, sheet.skills[skill]) for skill in Skill]
    thresholds = [
        offer(f"threshold:{each}", each.label, sheet.thresholds[each].most) for each in Threshold
    ]
    new_slots = [
        offer(f"slot:{skill}", slots.noun(skill).capitalize(), len(sheet.slots.get(skill, ())))
        for skill in MAX_SLOTS
    ]
    stats = [offer(f"stat:{stat}", stat.label, sheet.stats[stat]) for stat in Stat]
    return [
        OfferGroup("Raise a Skill", cost=1, offers=skills),
        OfferGroup("Raise a threshold", cost=1, offers=thresholds),
        OfferGroup("Add a slot", cost=1, offers=new_slots),
        OfferGroup("Raise a Stat", cost=advancement.STAT_COST, offers=stats),
    ]


@action(PEOPLE)
def buy(request: HttpRequest, seat: Seat, character_id: int) -> str:
    character = played_by(seat, character_id)
    values = cleaned(BuyForm(request.POST))
    if not seat.is_gm and character.seat_id != seat.pk:
        raise PermissionDenied(f"{character} is only lent to you, so the XP is not yours to spend.")

    def choose(sheet: Pc) -> Purchase:
        purchase = _shop(rulebook_of(seat.campaign)).get(values["what"])
        if purchase is None:
            raise RuleError("That is in neither the book nor the house rules now.", "what")
        text = values["text"]
        if isinstance(purchase, advancement.AddCategory) and purchase.category.field.takes_subject:
            return advancement.AddCategory(purchase.category.but(subject=text))
        if isinstance(purchase, advancement.EmptySlot):
            if values["replace"] and not text:
                raise RuleError("Type who or what takes the slot.", "text")
            old = slots.find(sheet, purchase.skill, values["old"])
            new = slot_for(text, seat).but(reason=values["reason"]) if values["replace"] else Slot()
            return purchase.but(old=old, new=new)
        return purchase

    ledger.buy(seat, character, choose, values["xp"])
    return "Bought."


@action(GM)
def take_back(request: HttpRequest, seat: Seat, line_id: int) -> None:
    ledger.take_back(seat, access.get(seat, LedgerLine, line_id))
