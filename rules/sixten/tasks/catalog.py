"""All the tasks, and which of them a character can roll."""

from collections.abc import Iterable

from rules.errors import RuleError
from rules.sixten import pools
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import HouseCategory, RollSpec, Skill, StatRollSpec
from rules.sixten.tasks import athletics, education, general, grace, healing
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.defences import HOLD_ON
from rules.sixten.tasks.house import house_task

TASKS: dict[str, Task] = {
    task.key: task
    for module in (general, athletics, grace, healing, education)
    for task in module.TASKS
}
_OTHER_USES = {key: task.key for task in TASKS.values() for key in task.also}

# Those that are a roll of their own, and that are not only for resisting a condition.
LISTED = [task for task in TASKS.values() if task.key not in _OTHER_USES and not task.against]


def with_house(house: Iterable[HouseCategory]) -> list[Task]:
    """Those that are listed, and one for each of these categories."""
    return [*LISTED, *map(house_task, {each.id: each for each in house}.values())]


def house_of(sheet: Sheet) -> list[HouseCategory]:
    """The campaign's own categories that a PC has, or that a GMC has a Flaw in."""
    held = sheet.categories if isinstance(sheet, Pc) else sheet.flaws
    return [each.field for each in held if isinstance(each.field, HouseCategory)]


def find(key: str, house: Iterable[HouseCategory] = ()) -> Task:
    if key in TASKS and key not in _OTHER_USES:
        return TASKS[key]
    for task in map(house_task, house):
        if task.key == key:
            return task
    raise RuleError("There is no such roll.")


def rolled_as(key: str) -> str:
    """The task that is declared for this use of a set."""
    return _OTHER_USES.get(key, key)


def roll_spec_for(sheet: Pc, task: Task, stand_in: Skill | None = None) -> RollSpec | None:
    """Where several Skills serve, the best that is not banned. None without the category."""
    return pools.best(sheet, roll_specs_for(sheet, task, stand_in), None)


def roll_specs_for(sheet: Pc, task: Task, stand_in: Skill | None) -> list[RollSpec]:
    """Every way that the PC is trained in, banned or not."""
    spec = StatRollSpec if task.d6s else RollSpec
    return [
        spec(skill, category, task.key, stand_in)
        for skill, category in task.ways
        if stand_in or category is None or sheet.owns(skill, category)
    ]


def untrained_in(sheet: Pc) -> list[Task]:
    """The tasks that the PC could choose, but for the lack of their category."""
    return [task for task in LISTED if not (roll_spec_for(sheet, task) or task.only_when)]


def by_skill(sheet: Pc) -> dict[Skill, list[Task]]:
    """The tasks that the PC is trained for, under the Skill that would be rolled."""
    found: dict[Skill, list[Task]] = {skill: [] for skill in Skill}
    for task in with_house(house_of(sheet)):
        trial = roll_spec_for(sheet, task)
        # The page of an untrained climb leads to clinging on.
        if trial and task is not HOLD_ON and not task.only_when:
            found[trial.skill].append(task)
    return found
