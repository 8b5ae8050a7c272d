from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns import extensions
from campaigns.models import Campaign, Seat
from campaigns.search_text import name_order
from characters.models import Character
from rules.errors import RuleError

SUGGESTED_NAMES = 100


def known(campaign_id: int, to_gm: bool) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=campaign_id)
    return characters if to_gm else characters.filter(Q(is_gmc=False) | Q(met=True))


def known_to(seat: Seat) -> QuerySet[Character]:
    return known(seat.campaign_id, seat.is_gm)


def roster(seat: Seat) -> QuerySet[Character]:
    """Those known to the seat, less the extras of scenes that are not being played."""
    return known_to(seat).exclude(is_extra=True, met=False)


def plays(seat: Seat, character: Character) -> bool:
    """The GM can act for anyone."""
    return seat.is_gm or character.is_held_by(seat)


def played_by(seat: Seat, pk: int) -> Character:
    character = get_object_or_404(known_to(seat), pk=pk)
    if not plays(seat, character):
        raise PermissionDenied("That is not your character.")
    return character


def shown_pcs(campaign: Campaign) -> list[Character]:
    """For display only: all streams share these rows."""
    return campaign.once("pcs", Character.pcs, campaign.pk)


def held_by(seat: Seat) -> list[Character]:
    """The player's own PCs and borrowed ones, with the dead and the retired last."""
    maybe = known_to(seat).filter(Q(seat=seat) | Q(lent_to=seat))
    held = (character for character in maybe if character.is_held_by(seat))
    return sorted(held, key=lambda character: bool(character.sheet.fate))


def within_reach(character: Character) -> dict[int, Character]:
    """The character and everyone in view in the same scene or, between scenes, the party."""
    pks = [pk for find in extensions.in_view for pk in find(character)]
    found = Character.objects.filter(pk__in=pks) if pks else Character.party(character.campaign_id)
    return {each.pk: each for each in found}


def known_names(seat: Seat, besides: Character | None = None) -> list[str]:
    """To suggest while someone types: the PCs, and the newest GMCs."""
    others = roster(seat).exclude(pk=besides.pk if besides else 0).order_by("is_gmc", "-pk")
    return sorted(others.values_list("name", flat=True)[:SUGGESTED_NAMES], key=name_order)


def living_pcs(seat: Seat, pks: Iterable[int]) -> list[Character]:
    pcs = Character.objects.filter(campaign=seat.campaign_id, is_gmc=False)
    found = [get_object_or_404(pcs, pk=pk) for pk in dict.fromkeys(pks)]
    for pc in found:
        if pc.sheet.fate:
            raise RuleError(f"{pc} is {pc.sheet.fate}.")
    return found
