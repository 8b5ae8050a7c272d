"""Tells a player what a PC, or the stash, has been handed."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet, prefetch_related_objects
from django.urls import reverse

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Button, Notice
from campaigns.models import Seat
from characters.models import Character
from loot.events import STASH
from loot.models import Arrival
from rules.wording import listed

MOST_NAMED = 4


@prepared
def _arrivals(campaign_id: int) -> QuerySet[Arrival]:
    return Arrival.objects.filter(seen=False, character__campaign=campaign_id)


def _unseen(campaign_id: int) -> dict[Character, list[Arrival]]:
    """Every frame asks, and mostly there are none."""
    by_id = defaultdict(list)
    unseen = _arrivals(campaign_id)
    prefetch_related_objects(unseen, "holding")
    for arrival in unseen:
        by_id[arrival.character_id].append(arrival)
    pcs = Character.pcs(campaign_id) if by_id else []
    return {pc: by_id[pc.pk] for pc in pcs if pc.pk in by_id}


def _named(arrival: Arrival, reader: Viewpoint) -> str:
    if arrival.giver_id is None:
        return arrival.what
    return f"{arrival.what} from {reader.character(arrival.giver_id)}"


def _sentence(taker: str, got: list[Arrival], reader: Viewpoint) -> str:
    things = [_named(each, reader) for each in got[-MOST_NAMED:]]
    if earlier := got[:-MOST_NAMED]:
        things.append(f"{len(earlier)} more")
    return f"{taker} gets {listed(things)}."


def _told(pc: Character, unseen: list[Arrival], reader: Viewpoint) -> str:
    own = [each for each in unseen if not each.is_for_stash]
    stashed = [each for each in unseen if each.is_for_stash]
    takers = ((pc.name, own), (STASH.capitalize(), stashed))
    return " ".join(_sentence(taker, got, reader) for taker, got in takers if got)


def arrivals(seat: Seat, section: str) -> Iterator[Notice]:
    if seat.is_gm:
        return
    reader = Viewpoint(seat.campaign, is_gm=False)
    for pc, unseen in seat.campaign.once("arrivals", _unseen, seat.campaign_id).items():
        if not pc.is_held_by(seat):
            continue
        url = reverse("see_arrivals", args=[seat.campaign_id, pc.pk])
        newest = ("newest", str(unseen[-1].pk))
        buttons = (Button("Look", url, (newest, ("look", "on"))), Button("OK", url, (newest,)))
        yield Notice(f"arrivals-{pc.pk}", _told(pc, unseen, reader), buttons=buttons)
