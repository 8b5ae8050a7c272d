"""Applying the GMCs' abilities to a combat that has no GM."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from rules.abilities import Cue, Moment
from rules.forecast import CHAIN, AbilityUses
from rules.step import ability_effects, ability_moments, dice, hazards, wounds
from rules.step.abilities import StepEffect
from rules.step.abilities import StepEffectKind as Kind
from rules.step.ability_effects import SOURCES, TESTS
from rules.step.combat import blows, order
from rules.step.combat.state import CombatSnapshot
from rules.step.tasks import StepTask


def applied(
    fight: CombatSnapshot, cues: Sequence[Cue], uses: AbilityUses, luck: Random, chain: int = CHAIN
) -> CombatSnapshot:
    """With those that their own Wounds call for in turn. Toughness rolls are left pending."""
    for cue in cues:
        if not uses.takes(cue, is_down=fight[cue.gmc].sheet.helpless):
            continue
        for effect in cue.ability.effects:
            before = fight.get(_other(fight, cue) if effect.on_other else cue.gmc)
            if before and ability_effects.can_touch(before.sheet, effect):
                fight = _affected(fight, before.id, effect, luck).tidied()
                if chain > 1:
                    after = fight[before.id].sheet
                    hurt = ability_moments.of_change(before.id, before.sheet, after)
                    fight = applied(fight, hurt, uses, luck, chain - 1)
    return fight


def _other(fight: CombatSnapshot, cue: Cue) -> int | None:
    if cue.ability.moment is not Moment.ROUND_START:
        return cue.other
    gmc = fight[cue.gmc]
    return next((each.id for each in order.targets(fight, gmc) if order.is_foe(gmc, each)), None)


def _affected(fight: CombatSnapshot, who: int, effect: StepEffect, luck: Random) -> CombatSnapshot:
    sheet = fight[who].sheet
    tables = fight.tables
    match effect.kind:
        case Kind.HEAL | Kind.WOUND:
            sheet = wounds.at_level(sheet, ability_effects.wounds_after(sheet, effect))
        case Kind.CONDITION | Kind.END_CONDITION:
            sheet = ability_effects.with_conditions(sheet, effect)
        case Kind.HORROR | Kind.PAIN:
            test = StepTask(TESTS[effect.kind], difficulty=effect.number)
            sheet = test.aftermath(sheet, dice.roll(test.step(sheet, tables).dice, luck))
        case Kind.DAMAGE | Kind.DAMAGE_STEP | Kind.FIRE:
            hazard = hazards.hazard(SOURCES[effect.kind], effect.number, effect.harm, tables, luck)
            return blows.endanger(fight, who, hazard)
        case _:
            assert_never(effect.kind)
    return fight.with_sheet(who, sheet)
