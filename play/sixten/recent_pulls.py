"""What GMCs have lately pulled for a Trait, which the GM sets against the players' rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.events import event_of
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry
from play.sixten.recent_rolls import SHOWN_TO_GM, RecentRoll
from rules.sixten.dice import Set
from scenes.sixten.events import TraitPulled


@dataclass(frozen=True)
class RecentPull:
    who: str
    trait: str
    entries: tuple[Set | None, ...]
    revision: int


@prepared
def _pulls(campaign_id: int, since: int) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(campaign=campaign_id, revision__gte=since, undone=None)
    pulls = entries.filter(kind=TraitPulled.kind).defer("changes")
    return pulls.order_by("-revision")[:SHOWN_TO_GM]


def with_pulls(
    campaign: Campaign, since: int, rolls: Sequence[RecentRoll]
) -> list[RecentRoll | RecentPull]:
    """For the GM alone. The newest first."""
    reader = Viewpoint(campaign, is_gm=True)
    latest: list[RecentRoll | RecentPull] = list(rolls)
    for entry in _pulls(campaign.pk, since):
        event = event_of(entry)
        assert isinstance(event, TraitPulled)
        who = reader.character(event.character)
        latest.append(RecentPull(who, event.stat.trait, event.entries, entry.revision))
    return sorted(latest, key=lambda each: -each.revision)[:SHOWN_TO_GM]
