"""The latest rolls, as the table or the GM may see them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from play.sixten import skill_rolls
from play.sixten.models import SkillRoll
from rules.sixten.dice import Set
from rules.sixten.tasks import catalog
from rules.sixten.tasks.results import RollOutcome

SHOWN = 3


@dataclass(frozen=True)
class RecentRoll:
    id: int
    who: str
    task: str
    sets: tuple[Set, ...]
    text: str
    secret: bool


@prepared
def _latest(campaign_id: int, since: int, for_gm: bool) -> QuerySet[SkillRoll]:
    rolls = SkillRoll.objects.filter(character__campaign=campaign_id, rolled__gte=since)
    rolls = rolls.filter(character__deleted_at=None).select_related("character", "rival")
    return (rolls if for_gm else rolls.filter(secret=False)).order_by("-rolled")[:SHOWN]


def latest_rolls(campaign: Campaign, since: int, for_gm: bool) -> list[RecentRoll]:
    def load() -> list[RecentRoll]:
        reader = Viewpoint(campaign, for_gm)
        return [_shown(check, reader) for check in _latest(campaign.pk, max(1, since), for_gm)]

    return campaign.once(("rolls", since, for_gm), load)


def _shown(check: SkillRoll, reader: Viewpoint) -> RecentRoll:
    reading = check.reading or skill_rolls.result(check, {}).read()
    lines = [*reading.lines, check.disaster]
    if check.opposed:
        lines = [contest.words(reader) for contest in skill_rolls.contests(check)]
        if not lines:  # the other side has yet to choose, and must not see these sets
            reading, lines = RollOutcome(), ["Opposed: waiting for both sides."]
    name = catalog.find(check.task).name
    sets = reading.sets + reading.collisions
    return RecentRoll(
        check.pk, reader.character(check.character_id), name, sets, " ".join(lines), check.secret
    )
