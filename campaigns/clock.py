"""A campaign's clock, and the time that results take. `play.clock` moves it."""

from django.db import models

from campaigns.database.fields import state_field
from campaigns.database.prepared import prepared
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, SoftDeleteModel
from rules.calendar import Calendar
from rules.clock import START, TimeTaker
from rules.state import CharacterId


class Clock(SoftDeleteModel):
    """The date and time in the story. A campaign has no such row until its GM first moves it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    now = models.PositiveBigIntegerField(default=START)
    passed = models.PositiveBigIntegerField(default=0)  # minutes in all, whatever `now` was set to
    calendar = state_field(Calendar)
    # Those for whom a stage had fallen due when time last passed, so that no page reads the roster.
    waiting = state_field(tuple[CharacterId, ...])

    class Meta:
        db_table = "campaigns_clock"

    def __str__(self) -> str:
        return self.calendar.in_words(self.now)


class TimeReport(SoftDeleteModel):
    """The time that a result takes. The GM is offered whatever of it has yet to pass."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    taker = state_field(TimeTaker)
    until = models.PositiveBigIntegerField()  # as `Clock.passed` counts

    class Meta:
        db_table = "campaigns_timereport"
        verbose_name = "offer of time"

    def __str__(self) -> str:
        return self.taker.task

    def minutes_left(self, passed: int) -> int:
        """Never more than it took, though time that had passed before it is undone."""
        return max(0, min(self.taker.minutes, self.until - passed))


@prepared
def _clocks(campaign_id: int) -> models.QuerySet[Clock]:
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
