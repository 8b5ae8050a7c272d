"""The latest rolls, as the table or the GM may see them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.log import Reader
from campaigns.models import Campaign
from campaigns.prepared import prepared
from play.models import Check
from play.sixten import checks
from rules.sixten.dice import Set
from rules.sixten.tasks import catalog
from rules.sixten.tasks.results import Reading

SHOWN = 3


@dataclass(frozen=True)
class Shown:
    id: int
    who: str
    task: str
    sets: tuple[Set, ...]
    text: str
    secret: bool


@prepared
def _latest(campaign_id: int, since: int, for_gm: bool) -> QuerySet[Check]:
    rolls = Check.objects.filter(character__campaign=campaign_id, rolled__gte=since)
    rolls = rolls.filter(character__deleted_at=None).select_related("character", "rival")
    return (rolls if for_gm else rolls.filter(secret=False)).order_by("-rolled")[:SHOWN]


def latest_rolls(campaign: Campaign, since: int, for_gm: bool) -> list[Shown]:
    def load() -> list[Shown]:
        reader = Reader(campaign, for_gm)
        return [_shown(check, reader) for check in _latest(campaign.pk, max(1, since), for_gm)]

    return campaign.once(("rolls", since, for_gm), load)


def _shown(check: Check, reader: Reader) -> Shown:
    reading = check.reading or checks.result(check, {}).read()
    lines = [*reading.lines, check.disaster]
    if check.opposed:
        lines = [contest.words(reader) for contest in checks.contests(check)]
        if not lines:  # the other side has yet to choose, and must not see these sets
            reading, lines = Reading(), ["Opposed: waiting for both sides."]
    name = catalog.find(check.task).name
    sets = reading.sets + reading.collisions
    return Shown(
        check.pk, reader.character(check.character_id), name, sets, " ".join(lines), check.secret
    )
