"""Consequences as the winner, the GM and the table see them."""

from dataclasses import dataclass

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
    return campaign.once(
        "consequences", lambda: [r for r in _unsettled(campaign.pk) if not r.victim.sixten.fate]
    )


def waiting_for(seat: Seat) -> list[Consequence]:
    return [row for row in _rows(seat.campaign) if seat.is_gm or row.winner.is_held_by(seat)]


def describe(row: Consequence, reader: Viewpoint) -> OpenConsequence:
    threshold = Threshold(row.threshold)
    menu = [(each, "") for each in MENUS[threshold]]
    if reader.is_gm:
        menu = list(options(threshold, row.victim.sixten, consequences.winner_as_slot(row)))
    picked = row.pick and row.pick.vague
    return OpenConsequence(
        row.pk,
        reader.character(row.winner_id),
        reader.character(row.victim_id),
        STATES[threshold],
        menu,
        next((each for each, why_not in menu if each.vague == picked and not why_not), None),
        narration.consequence_text(picked, row.story, reader.character(row.winner_id))
        if picked
        else "",
        row.story,
        by_player=bool(row.winner.seat_id or row.winner.is_lent),
    )


def news(campaign: Campaign, since: int) -> list[str]:
    """For the table: the last that was imposed, and the first that is being decided."""

    def load() -> list[str]:
        reader, said = Viewpoint(campaign, is_gm=False), []
        last = next(iter(_last_imposed(campaign.pk, since)), None)
        if last and last.pick and reader.sees(last.victim_id):
            what = narration.consequence_text(
                last.pick.vague, last.story, reader.character(last.winner_id)
            )
            said.append(f"{reader.character(last.victim_id)}: {what}")
        for row in [row for row in _rows(campaign) if reader.sees(row.victim_id)][:1]:
            winner, victim = reader.character(row.winner_id), reader.character(row.victim_id)
            said.append(f"{winner} decides what becomes of {victim}")
        return said

    return campaign.once(("consequence news", since), load)
