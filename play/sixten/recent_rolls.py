"""The latest rolls, as the table or the GM may see them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.public_ids import public_id
from play.sixten import skill_rolls
from play.sixten.models import SkillRoll
from rules.sixten.dice import Set
from rules.sixten.tasks.results import RollOutcome

SHOWN = 3
SHOWN_TO_GM = 8  # so that the answers to a call on the whole party are all there


@dataclass(frozen=True)
class RecentRoll:
    id: int
    who: str
    task: str
    sets: tuple[Set, ...]
    text: str
    secret: bool
    face: int = 0  # the id that the reader knows the roller by
    awaits_rival: bool = False
    is_settled: bool = False  # the player can no longer change its sets
    revision: int = 0


@prepared
def _latest(campaign_id: int, since: int, for_gm: bool) -> QuerySet[SkillRoll]:
    rolls = SkillRoll.objects.filter(character__campaign=campaign_id, rolled__gte=since)
    rolls = rolls.filter(character__deleted_at=None).select_related("character", "rival")
    if not for_gm:
        rolls = rolls.filter(secret=False)
    return rolls.order_by("-rolled")[: SHOWN_TO_GM if for_gm else SHOWN]


def latest_rolls(campaign: Campaign, since: int, for_gm: bool) -> list[RecentRoll]:
    def load() -> list[RecentRoll]:
        rolls = _latest(campaign.pk, max(1, since), for_gm)
        for roll in rolls:
            roll.character.campaign = campaign  # with all that it has loaded
        return [_shown(roll, Viewpoint(campaign, for_gm, at=roll.rolled)) for roll in rolls]

    return campaign.once(("rolls", since, for_gm), load)


def _shown(roll: SkillRoll, reader: Viewpoint) -> RecentRoll:
    outcome = roll.reading or skill_rolls.result(roll, {}).read()
    lines = [*outcome.lines, roll.disaster]
    awaits_rival = False
    if roll.opposed:
        lines = [contest.words(reader) for contest in skill_rolls.contests(roll)]
        if not lines:  # the other side has yet to choose, and must not see these sets
            awaits_rival = True
            outcome = RollOutcome()
            lines = ["Opposed: waiting for both sides."]
    return RecentRoll(
        id=roll.pk,
        who=reader.character(roll.character_id),
        task=roll.as_task.name,
        sets=outcome.sets + outcome.collisions,
        text=" ".join(lines),
        secret=roll.secret,
        face=public_id(reader, roll.character_id),
        awaits_rival=awaits_rival,
        is_settled=roll.reading is not None,
        revision=roll.rolled or 0,
    )
