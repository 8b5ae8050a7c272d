"""The latest rolls outside a combat's own, read from the log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import itemgetter

from django.db.models import QuerySet

from campaigns.history import events
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry
from characters.public_ids import public_id
from encounters.step import narration
from encounters.step.events import CombatEventLogged
from encounters.step.narration import NarratedEvent
from play.step.events import Contested, StepRolled
from rules.step.combat.events import Harmed
from rules.step.tasks import CONTESTS

SHOWN = 3
SHOWN_TO_GM = 8  # so that the answers to a call on the whole party are all there
SECRET_DEPTH = 30  # of everyone's secret rolls, among which a player's own are looked for
OWN_DEPTH = 12  # of everyone's rolls, likewise
ROLLS = (StepRolled.kind, Contested.kind)


@dataclass(frozen=True)
class TableRoll:
    entry: int
    face: int  # the id that the table knows the roller by, or 0
    told: NarratedEvent


def latest_rolls(
    campaign: Campaign, since: int, for_gm: bool, fighting: bool, own: int | None = None
) -> list[NarratedEvent]:
    """The secret rolls of a player's `own` PC take their place among the others."""
    most = SHOWN_TO_GM if for_gm else SHOWN
    if fighting:
        since = campaign.once(("combat news", since), _latest_combat_news, campaign, since)

    def narrated(entries: Iterable[LogEntry]) -> list[tuple[int, NarratedEvent]]:
        viewpoint = Viewpoint(campaign, for_gm)
        return [(each.pk, _narrated(each, viewpoint.as_of(each))) for each in entries]

    def load() -> list[tuple[int, NarratedEvent]]:
        entries = _roll_entries(campaign, since, fighting)
        return narrated((entries if for_gm else entries.filter(secret=False))[:most])

    shown = campaign.once(("rolls", since, for_gm, fighting), load)
    if own:
        secret = campaign.once(("secret rolls", since), _secret_rolls, campaign, since)
        shown = shown + narrated(each for each in secret if own in _rollers(each))
    return [told for _, told in sorted(shown, key=itemgetter(0), reverse=True)[:most]]


def table_rolls(campaign: Campaign, since: int, fighting: bool) -> list[TableRoll]:
    """The latest that the table may see, each with who made it."""
    table = Viewpoint(campaign, is_gm=False)
    # Only a combat's Wounds say who dealt them, and those have had their moment.
    entries = _roll_entries(campaign, since, fighting).filter(data__event__by__isnull=True)
    return [
        TableRoll(each.pk, _face(each, table.as_of(each)), _narrated(each, table.as_of(each)))
        for each in entries.filter(secret=False)[:SHOWN]
    ]


def own_latest_roll(campaign: Campaign, since: int, own: int) -> list[NarratedEvent]:
    """At most one. It stays while the rest of the table answers the same call."""

    def load() -> list[LogEntry]:
        return list(_standing(campaign, since).filter(kind__in=ROLLS)[:OWN_DEPTH])

    table = Viewpoint(campaign, is_gm=False)
    for entry in campaign.once(("all rolls", since), load):
        if own in _rollers(entry):
            return [_narrated(entry, table.as_of(entry))]
    return []


def _face(entry: LogEntry, viewpoint: Viewpoint) -> int:
    logged = events.event_of(entry)
    if isinstance(logged, CombatEventLogged):
        return (
            public_id(viewpoint, logged.event.character) if isinstance(logged.event, Harmed) else 0
        )
    assert isinstance(logged, StepRolled | Contested)
    sides = (logged.attack, logged.defence) if isinstance(logged, Contested) else (logged,)
    seen = (side.character for side in sides if side.is_seen_by(viewpoint))
    return next((public_id(viewpoint, character) for character in seen), 0)


def _standing(campaign: Campaign, since: int) -> QuerySet[LogEntry]:
    entries = campaign.entries.filter(revision__gte=since, undone=None)
    return entries.defer("changes").order_by("-pk")


def _latest_combat_news(campaign: Campaign, since: int) -> int:
    """Its revision. In a combat, only the rolls since then are shown."""
    news = _standing(campaign, since).filter(kind__in=CombatEventLogged.kinds())
    return news.order_by("revision").values_list("revision", flat=True).last() or since


def _roll_entries(campaign: Campaign, since: int, fighting: bool) -> QuerySet[LogEntry]:
    entries = _standing(campaign, since)
    rolls = entries.filter(kind__in=ROLLS)
    if fighting:
        return rolls
    return rolls | entries.filter(kind__in=CombatEventLogged.kinds(), data__event__type="Harmed")


def _secret_rolls(campaign: Campaign, since: int) -> list[LogEntry]:
    return list(_standing(campaign, since).filter(kind__in=ROLLS, secret=True)[:SECRET_DEPTH])


def _rollers(entry: LogEntry) -> list[int]:
    """Nobody, for half a contest: neither roll is shown until both are made."""
    logged = events.event_of(entry)
    if isinstance(logged, Contested):
        return [logged.attack.character, logged.defence.character]
    assert isinstance(logged, StepRolled)
    return [] if logged.task.kind in CONTESTS else [logged.character]


def _narrated(entry: LogEntry, viewpoint: Viewpoint) -> NarratedEvent:
    logged = events.event_of(entry)
    if isinstance(logged, CombatEventLogged):
        return narration.narrate(logged.event, viewpoint)
    assert isinstance(logged, StepRolled | Contested)
    return replace(logged.told(viewpoint), secret=entry.secret, key=str(entry.pk))
