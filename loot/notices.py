"""Tells a player what a PC has been handed."""

from collections import defaultdict
from collections.abc import Iterator

from django.urls import reverse

from campaigns.live.pages import Button, Notice
from campaigns.models import Seat
from characters.models import Character
from loot.models import Arrival
from rules.wording import listed

MOST_NAMED = 4


def _unseen(campaign_id: int) -> dict[Character, list[Arrival]]:
    rows = Arrival.objects.filter(
        seen=False, character__campaign=campaign_id, character__deleted_at=None
    )
    found = defaultdict(list)
    for arrival in rows.select_related("character", "giver").defer(
        "character__sheet", "giver__sheet"
    ):
        found[arrival.character].append(arrival)
    return found


def _named(arrival: Arrival) -> str:
    return f"{arrival.what} from {arrival.giver}" if arrival.giver else arrival.what


def arrivals(seat: Seat, section: str) -> Iterator[Notice]:
    if seat.is_gm:
        return
    for pc, unseen in seat.campaign.once("arrivals", _unseen, seat.campaign_id).items():
        if not pc.is_held_by(seat):
            continue
        things = [_named(each) for each in unseen[-MOST_NAMED:]]
        if earlier := unseen[:-MOST_NAMED]:
            things.append(f"{len(earlier)} more")
        url = reverse("see_arrivals", args=[seat.campaign_id, pc.pk])
        newest = ("newest", str(unseen[-1].pk))
        buttons = (Button("Look", url, (newest, ("look", "on"))), Button("OK", url, (newest,)))
        yield Notice(f"arrivals-{pc.pk}", f"{pc} gets {listed(things)}.", buttons=buttons)
