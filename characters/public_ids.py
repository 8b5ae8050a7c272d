"""The id that the table knows a masked GMC by, which cannot be matched to any other."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.crypto import salted_hmac

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.models import Character

# Far above any row's id, and still a whole number to JavaScript.
LOWEST = 10**14
NOBODY = -1
FIELDS = ("target", "hated", "taker")  # in which a player can name a GMC


class CastMember(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def is_gmc(self) -> bool: ...


Listed = TypeVar("Listed", bound=CastMember)


def public_id(reader: Viewpoint, character: int) -> int:
    """The true id unless the reader sees a mask. Each mask has one of its own."""
    mask = reader.mask(character)
    if mask is None:
        return character
    signed = salted_hmac("public id", f"{character}:{mask.start}:{mask.name}", algorithm="sha256")
    return LOWEST + int(signed.hexdigest(), 16) % LOWEST


def in_public_order(reader: Viewpoint, cast: Iterable[Listed]) -> list[Listed]:
    """A cast is in order of id, so the masked are put before the other GMCs, by name."""

    def place(character: Listed) -> tuple[bool, bool, str]:
        mask = reader.mask(character.id)
        return character.is_gmc, mask is None, mask.name if mask else ""

    return sorted(cast, key=place)


def with_true_ids(seat: Seat, sent: QueryDict) -> QueryDict:
    """What a seat sent, as the rules need it. A masked GMC's true id names nobody."""
    if seat.is_gm:
        return sent
    reader = Viewpoint(seat.campaign, is_gm=False)
    translated = sent.copy()
    for name in FIELDS:
        try:
            # Read as the form will read it, so that no spelling of a number slips past.
            number = forms.IntegerField().to_python(sent.get(name))
        except forms.ValidationError:
            continue
        if number:
            translated[name] = str(_true_id(reader, number))
    return translated


def _true_id(reader: Viewpoint, sent: int) -> int:
    if sent < LOWEST:
        return NOBODY if reader.mask(sent) else sent
    gmcs = Character.objects.filter(campaign=reader.campaign, is_gmc=True)
    ids = gmcs.values_list("pk", flat=True)
    return next((pk for pk in ids if public_id(reader, pk) == sent), NOBODY)
