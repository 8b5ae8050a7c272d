"""The clock on the GM's Play page."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.clock import TimeReport, clock_of
from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from campaigns.web.context import Context
from rules.clock import CHOSEN_PACES, duration, night_from, time_of_day

SHOWN_OFFERS = 3


@dataclass(frozen=True)
class TimeOffer:
    id: int
    time: str
    who: str
    task: str


@dataclass(frozen=True)
class ClockControls(Context):
    """Plain data, for `{% remember %}`."""

    clock_now: int
    waking: str  # the time at which a night from now would end
    paces: list[tuple[str, str]]
    time_offers: list[TimeOffer]


@prepared
def _unspent(campaign_id: int, passed: int) -> QuerySet[TimeReport]:
    reports = TimeReport.objects.filter(campaign=campaign_id, until__gt=passed)
    return reports.order_by("-pk")[:SHOWN_OFFERS]


def _offers(campaign: Campaign) -> list[TimeOffer]:
    passed = clock_of(campaign).passed
    reader = Viewpoint(campaign, is_gm=True)
    return [
        TimeOffer(
            id=report.pk,
            time=duration(report.minutes_left(passed)),
            who=reader.character(report.taker.character),
            task=report.taker.task,
        )
        for report in _unspent(campaign.pk, passed)
    ]


def clock_controls(campaign: Campaign, fighting: bool) -> ClockControls:
    """Offers wait until a fight is over, so that a beat does not look for them."""
    now = clock_of(campaign).now
    return ClockControls(
        clock_now=now,
        waking=time_of_day(now + night_from(now).minutes),
        paces=[(pace.value, pace.label) for pace in CHOSEN_PACES],
        time_offers=[] if fighting else campaign.once("time offers", _offers, campaign),
    )
