"""The latest rolls outside a combat's own, read from the log."""

from django.db.models import QuerySet

from campaigns.history import events
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry
from encounters.step import narration
from encounters.step.events import CombatEventLogged
from encounters.step.narration import NarratedEvent
from play.step.events import Contested, StepRolled

SHOWN = 3


def latest_rolls(
    campaign: Campaign, since: int, for_gm: bool, fighting: bool
) -> list[NarratedEvent]:
    def load() -> list[NarratedEvent]:
        entries = _roll_entries(campaign, since, fighting)
        if not for_gm:
            entries = entries.filter(secret=False)
        viewpoint = Viewpoint(campaign, for_gm)
        return [_narrated(each, viewpoint.as_of(each)) for each in entries.order_by("-pk")[:SHOWN]]

    return campaign.once(("rolls", since, for_gm, fighting), load)


def _roll_entries(campaign: Campaign, since: int, fighting: bool) -> QuerySet[LogEntry]:
    entries = campaign.entries.filter(revision__gte=since, undone=None).defer("changes")
    rolls = entries.filter(kind__in=(StepRolled.kind, Contested.kind))
    combat_events = entries.filter(kind__in=CombatEventLogged.kinds())
    if fighting:  # only the rolls since the combat's own latest news
        newest = combat_events.order_by("revision").last()
        return rolls.filter(revision__gte=newest.revision if newest else since)
    return rolls | combat_events.filter(data__event__type="Harmed")


def _narrated(entry: LogEntry, viewpoint: Viewpoint) -> NarratedEvent:
    logged = events.event_of(entry)
    if isinstance(logged, CombatEventLogged):
        return narration.narrate(logged.event, viewpoint)
    assert isinstance(logged, StepRolled | Contested)
    return logged.told(viewpoint)
