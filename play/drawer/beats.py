"""Whether only a fight has moved on, which is no reason to draw a page of the world again."""

from campaigns import extensions
from campaigns.history.changes import Changes
from campaigns.history.events import Topic
from campaigns.models import Campaign, LogEntry
from characters.models import Character


def only_fought_since(campaign: Campaign, revision: int, sparing: int | None) -> bool:
    """Each write since then was a step of a fight, and left that character's row as it was."""
    writes = campaign.revision - revision
    if writes < 1:
        return False
    entries = LogEntry.objects.filter(campaign=campaign, revision__gt=revision)
    firsts = entries.filter(changes__isnull=False).only("kind", "changes")
    return len(firsts) == writes and all(_is_a_beat(entry, sparing) for entry in firsts)


def _is_a_beat(entry: LogEntry, sparing: int | None) -> bool:
    if extensions.event_types[entry.kind].topic is not Topic.ENCOUNTERS:
        return False
    return sparing is None or sparing not in Changes.of(entry).ids_with(Character)
