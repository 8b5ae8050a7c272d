"""Applying the GMCs' abilities to a fight that has no GM."""

from collections.abc import Sequence
from random import Random

from rules.abilities import Cue, Moment
from rules.forecast import CHAIN, AbilityUses
from rules.sixten import ability_effects, ability_moments
from rules.sixten.effects import EffectTarget
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.house import applying
from rules.sixten.house.effect import EffectKind, HouseEffect


def applied(
    fight: Fight, cues: Sequence[Cue], uses: AbilityUses, dice: Random, chain: int = CHAIN
) -> Fight:
    """With those that their own wounds call for in turn."""
    for cue in cues:
        if not uses.takes(cue, is_down=fight[cue.gmc].helpless):
            continue
        ability = cue.ability
        is_aimed = ability.moment is Moment.ROUND_START
        other = fight[cue.gmc].stance.target if is_aimed else cue.other
        for who, effects in ((cue.gmc, ability.own_effects), (other, ability.effects_on_other)):
            before = fight.get(who)
            if before and effects and not before.sheet.fate:
                after = _affected(before, effects, ability.name, dice)
                fight = fight.with_fighter(after)
                if chain > 1:
                    wounds = ability_moments.of_change(after.id, before.sheet, after.sheet)
                    fight = applied(fight, wounds, uses, dice, chain - 1)
    return fight


def _affected(
    fighter: Fighter, effects: Sequence[HouseEffect], source: str, dice: Random
) -> Fighter:
    if fighter.is_gmc:
        effects = [each for each in effects if each.kind is not EffectKind.NEXT_ROLL]
    rolled = applying.effects_of(effects, source, dice)
    after = ability_effects.applied(EffectTarget(fighter.sheet, fighter.visit), rolled)
    return fighter.but(sheet=after.sheet, visit=after.visit)
