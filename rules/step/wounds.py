"""Damage against Toughness, what Wounds do, and rest."""

from math import ceil

from rules.state import State
from rules.step.dice import Throw
from rules.step.sheet import DEAD, INCAPACITATED, STUNNED, Fate, StepSheet
from rules.step.tables import Tables

KILLING = 4  # Wounds from one armed hit
THROUGH_NEXT_ROUND = 2


def level_name(wounds: int, tables: Tables) -> str:
    return tables.wounds[wounds - 1].name if wounds else "Unhurt"


def penalty(sheet: StepSheet, tables: Tables) -> int:
    if not sheet.wounds or (sheet.wounds == STUNNED and not sheet.reeling):
        return 0
    return tables.wounds[sheet.wounds - 1].steps


def move(sheet: StepSheet, tables: Tables) -> int:
    halved = sheet.wounds and tables.wounds[sheet.wounds - 1].half_move
    return ceil(sheet.move / 2) if halved else sheet.move


def at_level(sheet: StepSheet, wounds: int) -> StepSheet:
    if wounds == sheet.wounds:
        return sheet
    newly_stunned = wounds == STUNNED and sheet.wounds < STUNNED
    reeling = THROUGH_NEXT_ROUND if newly_stunned else 0
    return sheet.but(wounds=wounds, reeling=reeling, rested=0, rested_minutes=0)


class Injury(State, frozen=True):
    damage: int
    toughness: Throw
    wounds: int
    before: int
    after: int
    level: str  # the name of the level that it leaves the victim at

    @property
    def margin(self) -> int:
        return self.damage - self.toughness.total


def level_after(sheet: StepSheet, dealt: int, armed: bool) -> int:
    kills = sheet.wounds >= INCAPACITATED or (armed and dealt >= KILLING)
    return min(sheet.wounds + dealt, DEAD if kills else INCAPACITATED)


def injury(sheet: StepSheet, tables: Tables, damage: int, toughness: Throw, armed: bool) -> Injury:
    margin = damage - toughness.total
    dealt = sum(1 for level in tables.wounds if margin >= level.margin)
    if toughness.botch and tables.options.cruel:
        dealt += 1
    after = level_after(sheet, dealt, armed)
    return Injury(damage, toughness, dealt, sheet.wounds, after, level_name(after, tables))


def after_round(sheet: StepSheet) -> StepSheet:
    return sheet.but(reeling=max(0, sheet.reeling - 1))


def after_leaving(sheet: StepSheet) -> StepSheet:
    """What ends when the character leaves a scene."""
    lasting = tuple(each for each in sheet.conditions if not each.for_the_scene)
    return sheet.but(conditions=lasting, reeling=0)


def with_fate(sheet: StepSheet, fate: Fate | None) -> StepSheet:
    """Someone who is brought back from the dead is Incapacitated."""
    wounds = DEAD if fate is Fate.DEAD else min(sheet.wounds, INCAPACITATED)
    return at_level(sheet, wounds).but(retired=fate is Fate.RETIRED)


def after_rest(sheet: StepSheet, tables: Tables, days: int) -> StepSheet:
    """Days that do not drop a level count towards the next rest, until the next Wound."""
    wounds = sheet.wounds
    days += sheet.rested
    while 0 < wounds < DEAD and days >= tables.wounds[wounds - 1].days:
        days -= tables.wounds[wounds - 1].days
        wounds -= 1
    return at_level(sheet, wounds).but(rested=days if 0 < wounds < DEAD else 0)


def days_to_go(sheet: StepSheet, tables: Tables) -> int:
    """The days of rest until the character drops a level."""
    return max(0, tables.wounds[sheet.wounds - 1].days - sheet.rested) if sheet.wounds else 0
