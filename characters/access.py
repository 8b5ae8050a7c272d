from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Seat
from characters.models import Character


def known_to(seat: Seat) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=seat.campaign_id)
    return characters if seat.is_gm else characters.filter(Q(is_gmc=False) | Q(met=True))


def plays(seat: Seat, character: Character) -> bool:
    """The GM can act for anyone."""
    return seat.is_gm or character.seat_id == seat.pk


def played_by(seat: Seat, pk: int) -> Character:
    character = get_object_or_404(known_to(seat), pk=pk)
    if not plays(seat, character):
        raise PermissionDenied(f"{character} is not your character.")
    return character
