"""A roll that is called for, as a viewer may know it."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.history.viewpoint import UNSEEN, Viewpoint
from characters.step.house_tables import tables_of
from play.step.models import StepRoll
from rules.step.steps import Step


@dataclass(frozen=True)
class CalledRoll:
    id: int
    who: str
    name: str
    note: str
    rival: str  # in a contest
    step: Step
    against: int | None  # None if there is no difficulty, or it is hidden
    exceed: bool  # equalling the difficulty is not enough
    chance: Fraction | None


def called_roll(roll: StepRoll, viewpoint: Viewpoint) -> CalledRoll:
    sheet = roll.character.step
    tables = tables_of(viewpoint.campaign)
    task = roll.task.renamed(sheet, tables)
    step = task.step(sheet, tables)
    known = viewpoint.is_gm or not task.hidden
    return CalledRoll(
        id=roll.pk,
        who=roll.character.name,
        name=task.name,
        note=task.hazard.name if task.hazard else task.note,
        rival=_name(roll.rival, viewpoint) if roll.rival else "",
        step=step,
        against=task.against if known else None,
        exceed=task.needed != task.against,
        chance=task.chance(step) if known else None,
    )


def _name(roll: StepRoll, viewpoint: Viewpoint) -> str:
    if roll.task.offstage and not viewpoint.is_gm:
        return UNSEEN
    return viewpoint.character(roll.character_id)
