"""Consequences as the winner, the GM and the table see them."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from encounters.sixten import narration
from encounters.sixten.actions import consequences
from encounters.sixten.models import Consequence
from rules.sixten.consequences import MENUS, ConsequenceChoice, options
from rules.sixten.thresholds import Threshold

STATES = {
    Threshold.HP: "is helpless",
    Threshold.SKEP: "has no Skepticism left",
    Threshold.EQ: "has no Equilibrium left",
}


@dataclass(frozen=True)
class OpenConsequence:
    id: int
    winner: str
    victim: str
    state: str
    options: list[tuple[ConsequenceChoice, str]]
    chosen: ConsequenceChoice | None
    picked: str  # what the winner asks for, in words
    story: str
    by_player: bool


@prepared
def _unsettled(campaign_id: int) -> QuerySet[Consequence]:
    rows = Consequence.objects.filter(victim__campaign=campaign_id, settled=None)
    rows = rows.filter(victim__deleted_at=None, winner__deleted_at=None)
    return rows.select_related("victim", "winner")


@prepared
def _last_imposed(campaign_id: int, since: int) -> QuerySet[Consequence]:
    rows = Consequence.objects.filter(victim__campaign=campaign_id, settled__gte=since)
    return rows.filter(imposed=True).order_by("-settled")[:1]


def _rows(campaign: Campaign) -> list[Consequence]:
    """The open ones, less those against someone who has died since."""

    def load() -> list[Consequence]:
        return [row for row in _unsettled(campaign.pk) if not row.victim.sixten.fate]

    return campaign.once("consequences", load)


def waiting_for(seat: Seat) -> list[Consequence]:
    return [row for row in _rows(seat.campaign) if seat.is_gm or row.winner.is_held_by(seat)]


def describe(row: Consequence, reader: Viewpoint) -> OpenConsequence:
    reader = replace(reader, at=row.earned)
    threshold = Threshold(row.threshold)
    menu = [(each, "") for each in MENUS[threshold]]
    if reader.is_gm:
        menu = list(options(threshold, row.victim.sixten, consequences.winner_as_slot(row)))
    picked = row.pick and row.pick.vague
    possible = (each for each, why_not in menu if not why_not)
    winner = reader.character(row.winner_id)
    return OpenConsequence(
        id=row.pk,
        winner=winner,
        victim=reader.character(row.victim_id),
        state=STATES[threshold],
        options=menu,
        chosen=next((each for each in possible if each.vague == picked), None),
        picked=narration.consequence_text(picked, row.story, winner) if picked else "",
        story=row.story,
        by_player=bool(row.winner.seat_id or row.winner.is_lent),
    )


def news(campaign: Campaign, since: int) -> list[str]:
    """For the table: the last that was imposed, and the first that is being decided."""

    def as_then(row: Consequence) -> Viewpoint:
        return Viewpoint(campaign, is_gm=False, at=row.earned)

    def load() -> list[str]:
        said = []
        last = next(iter(_last_imposed(campaign.pk, since)), None)
        if last and last.pick and (reader := as_then(last)).sees(last.victim_id):
            what = narration.consequence_text(
                last.pick.vague, last.story, reader.character(last.winner_id)
            )
            said.append(f"{reader.character(last.victim_id)}: {what}")
        first = next((row for row in _rows(campaign) if as_then(row).sees(row.victim_id)), None)
        if first:
            winner = as_then(first).character(first.winner_id)
            victim = as_then(first).character(first.victim_id)
            said.append(f"{winner} decides what becomes of {victim}")
        return said

    return campaign.once(("consequence news", since), load)
