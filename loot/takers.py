"""The PCs to whom something can go."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import Campaign
from characters.models import Character
from loot.models import Home
from scenes.models import Absence, Appearance, Scene, Status


@dataclass(frozen=True)
class Taker:
    id: int
    name: str
    why_not: str = ""  # why the PC gets no share unless the GM says so


def takers(campaign: Campaign, home: Home | None) -> list[Taker]:
    """The living PCs, first those who are there. If none is known to be, they all count."""
    party = Character.party(campaign)
    absent = set(Absence.current(campaign).values_list("character", flat=True))
    there = _there(home) & {pc.pk for pc in party} - absent if home else set()

    def why_not(pc: Character) -> str:
        if pc.pk in absent:
            return "absent"
        return "elsewhere" if there and pc.pk not in there else ""

    found = (Taker(pc.pk, pc.name, why_not(pc)) for pc in party)
    return sorted(found, key=lambda taker: bool(taker.why_not))


def _there(home: Home) -> set[int]:
    if not isinstance(home, Scene):
        rows = Q(scene__place=home, present=True)
    elif home.status == Status.OPEN:
        rows = Q(scene=home, present=True)
    elif home.status == Status.PLAYED:
        rows = Q(scene=home, entered__isnull=False)
    else:
        rows = Q(scene=home)
    return set(Appearance.objects.filter(rows).order_by().values_list("character", flat=True))
