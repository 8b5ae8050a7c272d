"""Spending one roll's sets across the categories of its Skill."""

from collections.abc import Sequence

from rules.sixten import pools
from rules.sixten.dice import Set
from rules.sixten.fight.approaches import APPROACHES, Approach, is_for, is_trained, known
from rules.sixten.fight.state import Fighter
from rules.sixten.fight.uses import USES, Intent, Use
from rules.sixten.skills import FIELDS, AnyCategoryKind, RollSpec
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.catalog import TASKS

_TASKS_IN_CATEGORIES = [
    each for each in APPROACHES.values() if each.use is Use.TASK and each.ways[0][1] is not None
]


def serves(fighter: Fighter, trial: RollSpec, task: Task) -> bool:
    """Whether a set of this roll can be spent on the task."""
    if task.key == trial.task:
        return True
    ways = [way for way in task.ways if way[0] is trial.skill]
    sheet = fighter.sheet
    if task.once_a_scene and task.key in sheet.used and task.key not in fighter.stance.begun:
        return False
    if trial.stand_in and trial.stand_in not in task.stand_ins:
        return False
    return any(
        (trial.stand_in or is_trained(sheet, way))
        and not pools.ban(sheet, RollSpec(*way, task.key))
        for way in ways
    )


def tasks(fighter: Fighter) -> dict[str, Approach]:
    """Those besides the declared one that a PC's set can be read as."""
    trial = fighter.trial
    if trial is None or trial.skill not in FIELDS or fighter.is_gmc:
        return {}
    return {
        each.key: each
        for each in _TASKS_IN_CATEGORIES
        if each.task and each.key != fighter.approach.key and serves(fighter, trial, each.task)
    }


def categories(fighter: Fighter) -> dict[str, AnyCategoryKind]:
    """Those in which a set can do something for the GM to judge, the declared one first."""
    trial = fighter.trial
    if trial is None:
        return {}
    found = [trial.field] if fighter.approach.use is Use.OTHER else []
    if trial.skill in FIELDS and not (fighter.is_gmc or trial.stand_in):
        sheet = fighter.sheet
        found += [
            field
            for each in known(sheet).values()
            if each.use is Use.OTHER and is_for(each, sheet)
            for skill, field in each.ways
            if skill is trial.skill
            and is_trained(sheet, (skill, field))
            and not pools.ban(sheet, RollSpec(skill, field))
        ]
    return {field.value: field for field in found if field}


def approach_of(fighter: Fighter, intent: Intent) -> Approach:
    """The one that a TASK set is read by."""
    return APPROACHES[intent.task] if intent.task else fighter.approach


def category_of(fighter: Fighter, intent: Intent) -> AnyCategoryKind | None:
    """The one that a set is spent in, which is the declared one unless its use has another."""
    trial = fighter.trial
    if intent.field or trial is None:
        return intent.field
    if intent.use is Use.TASK:
        ways = approach_of(fighter, intent).ways
    else:
        ways = tuple(way for task in USES[intent.use].tasks for way in TASKS[task].ways)
    return next((field for skill, field in ways if skill is trial.skill), trial.field)


def by_category(
    fighter: Fighter, sets: Sequence[Set], planned: Sequence[Intent]
) -> dict[AnyCategoryKind | None, list[Set]]:
    """The sets by where they are spent. The declared category keeps any that have no plan."""
    assert fighter.trial
    declared = list(sets)
    spent = {fighter.trial.field: declared}
    for intent in planned:
        category = category_of(fighter, intent)
        if category != fighter.trial.field and intent.set in declared:
            declared.remove(intent.set)
            spent.setdefault(category, []).append(intent.set)
    return spent
