"""Whether only a fight has moved on, which is no reason to draw a page of the world again."""

from campaigns import extensions
from campaigns.history.events import Topic
from campaigns.models import Campaign, LogEntry
from characters.models import Character


def only_fought_since(campaign: Campaign, revision: int, sparing: int | None) -> bool:
    """Each write since then was a step of a fight, and left that character's row as it was."""
    writes = campaign.revision - revision
    if writes < 1:
        return False
    entries = LogEntry.objects.filter(campaign=campaign, revision__gt=revision)
    firsts = list(entries.filter(changes__isnull=False).values_list("kind", "changes"))
    spared = [Character.stored_label(), sparing]
    return len(firsts) == writes and all(
        extensions.event_types[kind].topic is Topic.ENCOUNTERS
        and all(row != spared for row, *_ in changes)
        for kind, changes in firsts
    )
