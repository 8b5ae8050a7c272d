"""The tasks that the GM can call for, or have a GMC pull for."""

from collections.abc import Iterable, Sequence

from campaigns.models import Campaign
from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from play.sixten.models import SkillRoll
from play.sixten.skill_rolls import usual_skill
from rules.sixten import reference
from rules.sixten.skills import HouseCategory, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task, way_label
from rules.word_search import holds
from scenes.models import SceneKind

LOOKED_BACK = 40  # calls, for the recent tasks

_USUAL = ("notice", "persuade", "reason", "spot", "stealth", "stamina")
_LIKELY: dict[str, tuple[str, ...]] = {
    SceneKind.TALK: ("notice", "persuade", "resist", "reason", "recall", "roguery"),
    SceneKind.EXPLORE: ("notice", "spot", "track", "climb", "stealth", "find_way"),
    SceneKind.ARGUMENT: ("notice", "argue", "refute", "persuade", "resist", "reason"),
    SceneKind.FIGHT: ("notice", "spot", "dodge", "stealth", "balance", "first_aid"),
    SceneKind.CHASE: ("run", "jump", "climb", "stamina", "balance", "track"),
}


def house_categories(campaign: Campaign, characters: Iterable[Character]) -> list[HouseCategory]:
    """The campaign's own, and any removed one that is still on one of these sheets."""
    held = (each for character in characters for each in catalog.house_of(character.sixten))
    return [*rulebook_of(campaign).house.categories, *held]


def by_skill(house: Iterable[HouseCategory]) -> list[tuple[Skill, list[Task]]]:
    tasks = catalog.with_house(house)
    return [(skill, [task for task in tasks if usual_skill(task) is skill]) for skill in Skill]


def likely(kind: str) -> list[Task]:
    """For a scene of this kind, or of none."""
    return [catalog.TASKS[key] for key in _LIKELY.get(kind, _USUAL)]


def recent(campaign: Campaign, tasks: Sequence[Task]) -> list[Task]:
    """Those that were called for, the latest first. A GMC's answer to one does not count."""
    rolls = SkillRoll.objects.filter(character__campaign=campaign, character__is_gmc=False)
    keys = rolls.filter(called=True).order_by("-pk").values_list("task", flat=True)[:LOOKED_BACK]
    by_key = {task.key: task for task in tasks}
    return [by_key[key] for key in dict.fromkeys(keys) if key in by_key]


def matching(tasks: Sequence[Task], query: str) -> list[Task]:
    """By name first, and then by Skill, category or what else people call it."""

    def other_names(task: Task) -> str:
        return " ".join(
            [*map(way_label, task.ways), *reference.keywords().get(f"task-{task.key}", ())]
        )

    found = [task for task in tasks if holds(f"{task.name} {other_names(task)}", query)]
    return sorted(found, key=lambda task: not holds(task.name, query))
