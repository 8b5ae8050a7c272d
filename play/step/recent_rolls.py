"""The latest rolls outside a combat's own, read from the log."""

from campaigns.history import events, viewpoint
from campaigns.models import Campaign
from encounters.step import narration
from encounters.step.events import CombatEventLogged
from encounters.step.narration import NarratedEvent
from play.step.events import Contested, StepRolled

SHOWN = 3


def latest_rolls(
    campaign: Campaign, since: int, for_gm: bool, fighting: bool
) -> list[NarratedEvent]:
    def load() -> list[NarratedEvent]:
        entries = campaign.entries.filter(revision__gte=since, undone=None).defer("changes")
        rolled = entries.filter(kind__in=(StepRolled.kind, Contested.kind))
        if fighting:  # only those since its own latest news
            newest = entries.filter(kind__in=CombatEventLogged.kinds()).order_by("revision").last()
            rolled = rolled.filter(revision__gte=newest.revision if newest else since)
        else:
            rolled |= entries.filter(kind__in=CombatEventLogged.kinds(), data__event__type="Harmed")
        found, reader = [], viewpoint.Viewpoint(campaign, for_gm)
        for entry in (rolled if for_gm else rolled.filter(secret=False)).order_by("-pk")[:SHOWN]:
            record, then = events.event_of(entry), reader.as_of(entry)
            assert isinstance(record, StepRolled | Contested | CombatEventLogged)
            found.append(
                narration.narrate(record.event, then)
                if isinstance(record, CombatEventLogged)
                else record.told(then)
            )
        return found

    return campaign.once(("rolls", since, for_gm, fighting), load)
