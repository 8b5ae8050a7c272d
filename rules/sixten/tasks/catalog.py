"""All the tasks, and which of them a character can roll."""

from rules.errors import RuleError
from rules.sixten.sheet import Pc
from rules.sixten.skills import RollSpec, Skill
from rules.sixten.tasks import athletics, education, general, grace, healing
from rules.sixten.tasks.base import Task

TASKS: dict[str, Task] = {
    task.key: task
    for module in (general, athletics, grace, healing, education)
    for task in module.TASKS
}
_OTHER_USES = {key for task in TASKS.values() for key in task.also}

# Those that are a roll of their own, and that are not only for resisting a condition.
LISTED = [task for task in TASKS.values() if task.key not in _OTHER_USES and not task.against]


def find(key: str) -> Task:
    if key not in TASKS or key in _OTHER_USES:
        raise RuleError("There is no such roll.")
    return TASKS[key]


def roll_spec_for(sheet: Pc, task: Task, stand_in: Skill | None = None) -> RollSpec | None:
    """Where Athletics and Grace both serve, the better. None if the PC lacks the category."""
    owned = {(each.skill, each.field) for each in sheet.categories}
    ways = [way for way in task.ways if stand_in or way[1] is None or way in owned]
    best = max(ways, key=lambda way: sheet.skills[way[0]], default=None)
    if best is None:
        return None
    skill, category = best
    return RollSpec(skill, category, task.key, stand_in)


def by_skill(sheet: Pc) -> dict[Skill, list[Task]]:
    """The tasks that the PC is trained for, under the Skill that would be rolled."""
    found: dict[Skill, list[Task]] = {skill: [] for skill in Skill}
    for task in LISTED:
        if trial := roll_spec_for(sheet, task):
            found[trial.skill].append(task)
    return found
