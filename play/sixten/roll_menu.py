"""The rolls that a PC's phone offers: a few likely ones, and then all by Skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.database.kept import kept
from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from characters.models import Character
from characters.sixten.rulebook import options_of
from characters.templatetags.ui import percent
from play import likely_rolls
from play.likely_rolls import Candidate, LikelyRoll
from play.sixten.models import SkillRoll
from play.sixten.world import world_of
from rules.sixten import odds, pools
from rules.sixten.dice import Pool
from rules.sixten.sheet import Pc
from rules.sixten.skills import RollSpec, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Participant, Task
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup
from scenes.models import Scene, SceneKind

SUITING = {
    SceneKind.TALK: ("notice", "persuade", "reason", "resist", "argue", "refute", "perform"),
    SceneKind.EXPLORE: ("notice", "spot", "stealth", "track", "climb", "reason", "find_way"),
    "": ("notice", "persuade", "reason", "spot", "stealth", "argue", "dodge"),
}
SKILL_ICONS = {
    Skill.BATTLE: "swords",
    Skill.ATHLETICS: "mountain",
    Skill.GRACE: "footprints",
    Skill.PERSUASION: "message-circle",
    Skill.LOVE: "heart",
    Skill.HATE: "flame",
    Skill.OBSERVATION: "eye",
    Skill.REASON: "lightbulb",
    Skill.EDUCATION: "book-open",
}
TASK_ICONS = {
    **dict.fromkeys(("resist", "refute", "dodge", "parry"), "shield"),
    **dict.fromkeys(("find_way", "navigate"), "compass"),
    "spot": "search",
    "track": "paw-print",
    "argue": "scale",
    "archery": "crosshair",
}


@dataclass(frozen=True)
class SkillGroup:
    name: str
    icon: str
    pool: Pool
    why_not: str  # if there is no roll
    tasks: list[tuple[str, str]]  # the key and name of each


@dataclass(frozen=True)
class RollMenu:
    likely: list[LikelyRoll]
    skills: list[SkillGroup]
    untrained: list[tuple[str, str]]


def roll_menu(campaign: Campaign, pc: Character, sheet: Pc, scene: Scene | None) -> RollMenu:
    suiting = likely_rolls.suited(scene, SUITING)
    return _menu(campaign, Participant(pc.pk, pc.name, sheet), suiting, _lately(pc.pk))


@kept
def _menu(
    campaign: Campaign, pc: Participant, suiting: Sequence[str], lately: list[str]
) -> RollMenu:
    sheet = pc.sheet
    assert isinstance(sheet, Pc)
    by_skill = {skill: tasks for skill, tasks in catalog.by_skill(sheet).items() if tasks}
    usual = {skill: pools.pool(sheet, RollSpec(skill)) for skill in by_skill}
    candidates = [
        Candidate(task.key, _chance(usual[skill].total), is_trained=task.ways[0][1] is not None)
        for skill, tasks in by_skill.items()
        for task in tasks
    ]
    ranked = likely_rolls.likeliest_first(candidates, suiting, lately)
    return RollMenu(
        likely=_likely(campaign, pc, ranked, suiting),
        skills=[
            SkillGroup(
                name=skill.label,
                icon=SKILL_ICONS[skill],
                pool=usual[skill].total,
                why_not="" if usual[skill].total.rollable else usual[skill].banned or "No roll",
                tasks=_named(tasks),
            )
            for skill, tasks in by_skill.items()
        ],
        untrained=_named(catalog.untrained_in(sheet)),
    )


def _named(tasks: list[Task]) -> list[tuple[str, str]]:
    return [(task.key, task.name) for task in tasks]


def _chance(pool: Pool) -> Fraction:
    """Of at least one set."""
    return odds.at_least(pool)[0] if pool.rollable else Fraction(0)


def _likely(
    campaign: Campaign, pc: Participant, ranked: list[str], suiting: Sequence[str]
) -> list[LikelyRoll]:
    """Each is set up as its own page first shows it, so that the dice and the odds agree."""
    world = world_of(campaign, {pc.id: pc.sheet})
    options = options_of(campaign)
    setups = (
        RollSetup(pc, RollDeclaration(key), world=world, options=options, unasked=True)
        for key in ranked
    )
    possible = (setup for setup in setups if not setup.why_not)
    chosen = {setup.task.key: setup for setup in islice(possible, likely_rolls.OFFERED)}
    return [
        _offer(campaign, pc, chosen[key]) for key in likely_rolls.in_steady_order(chosen, suiting)
    ]


@prepared
def _lately(pc_id: int) -> QuerySet[SkillRoll, str]:
    rolls = SkillRoll.objects.filter(character=pc_id, rolled__gt=0).order_by("-rolled")
    return rolls.values_list("task", flat=True)[: likely_rolls.REMEMBERED]


def _offer(campaign: Campaign, pc: Participant, setup: RollSetup) -> LikelyRoll:
    itemised = setup.pool
    assert itemised
    assert setup.trial
    pool = itemised.total
    return LikelyRoll(
        name=setup.task.name,
        url=reverse("declare", args=[campaign.pk, pc.id, setup.task.key]),
        icon=TASK_ICONS.get(setup.task.key) or SKILL_ICONS[setup.trial.skill],
        dice=("d6",) * pool.d6 + ("d10",) * pool.d10,
        notation=str(pool),
        percent=percent(_chance(pool)),
    )
