"""The page on which XP is spent, with its ledger."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import Form, NameField
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import known_names, played_by
from characters.models import LedgerLine
from characters.sixten import ledger
from characters.sixten.form_parts import slot_for
from rules.errors import RuleError
from rules.sixten import advancement as xp
from rules.sixten import slots
from rules.sixten.advancement import Purchase
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import FIELDS, MAX_SLOTS, Category, Skill, Stat
from rules.sixten.thresholds import Threshold

# Everything that can be bought, by the value of its button.
SHOP: dict[str, Purchase] = {
    **{f"stat:{stat}": xp.RaiseStat(stat) for stat in Stat},
    **{f"skill:{skill}": xp.RaiseSkill(skill) for skill in Skill},
    **{f"threshold:{each}": xp.RaiseThreshold(each) for each in Threshold},
    **{f"slot:{skill}": xp.AddSlot(skill) for skill in MAX_SLOTS},
    **{f"empty:{skill}": xp.EmptySlot(skill, Slot()) for skill in MAX_SLOTS},
    **{f"{s}:{field}": xp.AddCategory(Category(s, field)) for s in FIELDS for field in FIELDS[s]},
}


class BuyForm(Form):
    what = forms.ChoiceField(choices=[(value, value) for value in SHOP])
    xp = forms.IntegerField()
    old = NameField(required=False)
    text = NameField(required=False)
    replace = forms.BooleanField(required=False)


@live(PEOPLE)
def experience(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    sheet = character.sixten
    if not isinstance(sheet, Pc):
        raise Http404

    def offer(value: str, name: str, now: int) -> dict[str, object]:
        purchase = SHOP[value]
        return {"value": value, "name": name, "now": now, "why_not": purchase.why_not(sheet)}

    shelves = [
        ("Raise a Skill", 1, [offer(f"skill:{s}", s.label, sheet.skills[s]) for s in Skill]),
        (
            "Raise a threshold",
            1,
            [offer(f"threshold:{t}", t.label, sheet.thresholds[t].most) for t in Threshold],
        ),
        (
            "Add a slot",
            1,
            [
                offer(f"slot:{s}", slots.noun(s).capitalize(), len(sheet.slots.get(s, ())))
                for s in MAX_SLOTS
            ],
        ),
        ("Raise a Stat", xp.STAT_COST, [offer(f"stat:{s}", s.label, sheet.stats[s]) for s in Stat]),
    ]
    context = {
        "id": character.pk,
        "name": character.name,
        "xp": sheet.xp,
        "shelves": shelves,
        "categories": [
            (skill, [f for f in fields if Category(skill, f) not in sheet.categories])
            for skill, fields in FIELDS.items()
        ],
        "slots": [
            (skill, slot, xp.EmptySlot(skill, slot).why_not(sheet))
            for skill in MAX_SLOTS
            for slot in slots.filled(sheet, skill)
        ],
        "known": known_names(seat, character),
        "ledger": LedgerLine.objects.filter(character=character),
    }
    return Page(f"XP of {character}", "characters", "characters/sixten/xp.html", context)


@action(PEOPLE)
def buy(request: HttpRequest, seat: Seat, character_id: int) -> str:
    character, values = played_by(seat, character_id), cleaned(BuyForm(request.POST))
    if not seat.is_gm and character.seat_id != seat.pk:
        raise PermissionDenied(f"{character} is only lent to you, so the XP is not yours to spend.")

    def choose(sheet: Pc) -> Purchase:
        purchase, text = SHOP[values["what"]], values["text"]
        if isinstance(purchase, xp.AddCategory) and purchase.category.field.takes_subject:
            return xp.AddCategory(purchase.category.but(subject=text))
        if isinstance(purchase, xp.EmptySlot):
            if values["replace"] and not text:
                raise RuleError("Type who or what takes the slot.", "text")
            old = slots.find(sheet, purchase.skill, values["old"])
            return purchase.but(old=old, new=slot_for(text, seat) if values["replace"] else Slot())
        return purchase

    ledger.buy(seat, character, choose, values["xp"])
    return "Bought."


@action(GM)
def take_back(request: HttpRequest, seat: Seat, line_id: int) -> None:
    ledger.take_back(seat, access.get(seat, LedgerLine, line_id))
