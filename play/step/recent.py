"""The latest rolls outside a combat's own, read from the log."""

from campaigns import log
from campaigns.models import Campaign
from encounters.step import telling
from encounters.step.records import Happened
from encounters.step.telling import Told
from play.step.records import Attempted, Contested

SHOWN = 3


def latest_rolls(campaign: Campaign, since: int, for_gm: bool, fighting: bool) -> list[Told]:
    def load() -> list[Told]:
        entries = campaign.entries.filter(revision__gte=since, undone=None).defer("changes")
        rolled = entries.filter(kind__in=(Attempted.kind, Contested.kind))
        if fighting:  # only those since its own latest news
            newest = entries.filter(kind=Happened.kind).order_by("revision").last()
            rolled = rolled.filter(revision__gte=newest.revision if newest else since)
        else:
            rolled |= entries.filter(kind=Happened.kind, data__event__type="Harmed")
        found, reader = [], log.Reader(campaign, for_gm)
        for entry in (rolled if for_gm else rolled.filter(secret=False)).order_by("-pk")[:SHOWN]:
            record, then = log.record_of(entry), reader.as_of(entry)
            assert isinstance(record, Attempted | Contested | Happened)
            found.append(
                telling.told(record.event, then)
                if isinstance(record, Happened)
                else record.told(then)
            )
        return found

    return campaign.once(("rolls", since, for_gm, fighting), load)
