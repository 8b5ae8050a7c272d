"""A roster can hold thousands, so a menu offers the newest GMCs, or those that are searched for."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.search_text import SearchQuery, name_order
from characters.models import Character

LENGTH = 20


@dataclass(frozen=True)
class Shortlist:
    gmcs: list[Character]
    is_partial: bool


def _gmcs(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, is_gmc=True, is_extra=False)


@prepared
def _newest(campaign_id: int) -> QuerySet[Character]:
    return _gmcs(campaign_id).order_by("-pk")[: LENGTH + 1]


def shortlist(campaign_id: int, query: SearchQuery) -> Shortlist:
    if not query:
        newest = _newest(campaign_id)
        return Shortlist(by_name(newest[:LENGTH]), len(newest) > LENGTH)
    names = _gmcs(campaign_id).values_list("pk", "name")
    found = {pk: name for pk, name in names if query.matches_name(name)}
    first = sorted(found, key=lambda pk: name_order(found[pk]))[:LENGTH]
    return Shortlist(by_name(Character.objects.filter(pk__in=first)), is_partial=True)


def by_name(characters: Iterable[Character]) -> list[Character]:
    """The PCs and then the GMCs."""
    return sorted(characters, key=lambda each: (each.is_gmc, name_order(each.name)))
