"""Reading Flaws in house categories from a spreadsheet's cell."""

import re

from django.db.models import JSONField
from django.db.models.functions import Cast

from campaigns.models import Campaign
from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from rules.sixten.sheet import Flaw, Gmc
from rules.sixten.skills import HouseCategory


def taken_from(cell: str, campaign: Campaign) -> tuple[list[Flaw], str]:
    """Those that the cell names, and the rest of it. A name can hold a comma, so they go first."""
    if "(" not in cell:
        return [], cell
    found = []
    for pattern, flaw in campaign.once("house flaws", _patterns, campaign):
        cell, times = pattern.subn(";", cell)
        if times:
            found.append(flaw)
    return found, cell


def _patterns(campaign: Campaign) -> list[tuple[re.Pattern[str], Flaw]]:
    """A GMC whose category has been removed can still be exported, and read back."""
    categories = dict.fromkeys([*rulebook_of(campaign).house.categories, *_held(campaign)])
    return [
        (
            re.compile(rf"{each.skill.label}\s*\(\s*{re.escape(each.name)}\s*\)", re.IGNORECASE),
            Flaw(each.skill, each),
        )
        for each in sorted(categories, key=lambda each: -len(each.name))
    ]


def _held(campaign: Campaign) -> list[HouseCategory]:
    gmcs = Character.objects.filter(campaign=campaign, is_gmc=True, is_extra=False)
    holders = gmcs.alias(json=Cast("sheet", JSONField())).filter(
        json__state__flaws__icontains='"id"'  # only a house category has one
    )
    return [
        flaw.field
        for sheet in holders.values_list("sheet", flat=True)
        if isinstance(sheet, Gmc)
        for flaw in sheet.flaws
        if isinstance(flaw.field, HouseCategory)
    ]
