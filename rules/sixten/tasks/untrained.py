"""What someone without the category can do at a task, with no roll."""

from typing import NamedTuple

from rules.errors import RuleError
from rules.sixten.sheet import Pc
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
from rules.wording import counted, feet

MAX_FEET = 1000


class Footing(NamedTuple):
    """`code` is posted."""

    code: str
    label: str
    result: str  # where it has no {feet}, there is no headway


_CLIMB = (
    Footing("calm", "No deadly pressure", "You climb {feet} in {rounds}, and do nothing else."),
    Footing("deadly", "Under deadly pressure", "Under deadly pressure you cannot climb at all."),
)
# The first of each is the default.
FOOTINGS = {
    "climb": _CLIMB,
    "climb_mountain": _CLIMB,
    "balance": (
        Footing("stable", "Stable and smooth", "You edge {feet} in {rounds}."),
        Footing("rough", "Anything worse", "On such footing you make no headway."),
    ),
}


def attempt(sheet: Pc, task: Task, code: str = "", distance: int = 1) -> str:
    """What comes of it, at a foot a round."""
    footings = FOOTINGS.get(task.key, ())
    footing = next((each for each in footings if code in ("", each.code)), None)
    if footing is None:
        raise RuleError("That cannot be done untrained.", "footing")
    if catalog.roll_spec_for(sheet, task):
        raise RuleError(f"With the category, “{task.name}” is a roll.")
    if sheet.helpless:
        raise RuleError("At 0 HP you are helpless.")
    return footing.result.format(feet=feet(distance), rounds=counted(distance, "round"))
