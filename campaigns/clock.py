"""Reading a campaign's clock, and telling it of the time that a result takes."""

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, Clock, TimeReport
from rules.calendar import Calendar
from rules.clock import TimeTaker


@prepared
def _clocks(campaign_id: int) -> QuerySet[Clock]:
    return Clock.everything.filter(campaign=campaign_id)


def load_clock(campaign_id: int) -> Clock:
    """An unsaved one, if the GM has never moved it."""
    found = _clocks(campaign_id)
    return found[0] if found else Clock(campaign_id=campaign_id, calendar=Calendar(), waiting=())


def clock_of(campaign: Campaign) -> Clock:
    return campaign.once("clock", load_clock, campaign.pk)


def clock_to_change(transaction: CampaignTransaction) -> Clock:
    """The row is made outside undo, since a new one says no more than having none."""
    clock = clock_of(transaction.campaign)
    if clock.pk is None:
        clock.save()
    return clock


def report_time(transaction: CampaignTransaction, character: int, task: str, minutes: int) -> None:
    """Offer the GM the `minutes` that a character takes, from now, over the task of this name."""
    if minutes:
        campaign = transaction.campaign
        until = clock_of(campaign).passed + minutes
        taker = TimeTaker(character, task, minutes)
        transaction.create(TimeReport(campaign=campaign, taker=taker, until=until))
