"""The dice of Preen and Dance, which do nothing to someone who hates the speaker."""

from typing import TypeVar

from rules.sixten.conditions import ConditionKind
from rules.sixten.fight import targeting
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Use
from rules.sixten.sheet import Gmc, Pc
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold

AnySheet = TypeVar("AnySheet", Pc, Gmc)


def as_rolled(sheet: AnySheet, fighter: Fighter, target: Fighter | None) -> AnySheet:
    """Without its allure against a hater, or for resisting."""
    if not sheet.conditions:
        return sheet
    if fighter.approach.key == "resist" or (target and target.feels(Skill.HATE, fighter)):
        return sheet.without(lambda condition: condition.kind is ConditionKind.ALLURING)
    return sheet


def is_lost_on(fight: Fight, fighter: Fighter, use: Use, target: Fighter) -> bool:
    """Whether the roll has those dice, and the set would take them to a hater."""
    if use.threshold is not Threshold.EQ or not fighter.sheet.has(ConditionKind.ALLURING):
        return False
    named = targeting.declared(fight, fighter)
    has_dice = named is not None and not named.feels(Skill.HATE, fighter)
    return has_dice and target.feels(Skill.HATE, fighter) > 0
