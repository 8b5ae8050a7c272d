"""What an attack would do, and what each defence would spare its target."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import assert_never

from rules.state import State
from rules.step import odds, steps, wounds
from rules.step.combat import blows
from rules.step.combat.blows import DefenceOption
from rules.step.combat.events import Defence
from rules.step.combat.state import Combatant, CombatSnapshot, PendingAction, RollPurpose
from rules.step.dice import Dice
from rules.step.sheet import DEAD, INCAPACITATED
from rules.step.tables import Style, Weapon


class Harm(State, frozen=True):
    """What a hit would do."""

    wounds: int  # the median
    hurts: Fraction  # the chance of any Wound
    fells: Fraction  # of leaving the target unable to act
    kills: Fraction


def harm(fight: CombatSnapshot, attacker: Combatant, target: Combatant, weapon: Weapon) -> Harm:
    tables = fight.tables
    blow = PendingAction(RollPurpose.DAMAGE, attacker.id, target=target.id, weapon=weapon)
    at_least = _at_least(
        blows.damage_step(fight, blow).dice,
        steps.toughness(target.sheet, tables, weapon.harm).dice,
        tuple(sorted(level.margin for level in tables.wounds)),
        tables.options.cruel,
    )

    def leaves_at(level: int) -> Fraction:
        armed = weapon.style is not Style.UNARMED
        enough = (
            chance
            for dealt, chance in enumerate(at_least)
            if wounds.level_after(target.sheet, dealt, armed) >= level
        )
        return next(enough, Fraction(0))

    median = max(dealt for dealt, chance in enumerate(at_least) if 2 * chance >= 1)
    return Harm(median, at_least[1], leaves_at(INCAPACITATED), leaves_at(DEAD))


@lru_cache(maxsize=1024)
def _at_least(
    damage: Dice, toughness: Dice, margins: tuple[int, ...], cruel: bool
) -> tuple[Fraction, ...]:
    """The chance of at least no Wound, one Wound, and so on."""
    past_a_botch = [Fraction(1), *(odds.reaches(damage, len(toughness) + each) for each in margins)]
    chances = [Fraction(1)]
    for margin, (one_fewer, as_many) in zip(margins, pairwise(past_a_botch), strict=True):
        botched = odds.extreme(toughness) * (one_fewer if cruel else as_many)
        chances.append(odds.leads(damage, toughness, margin) + botched)
    return tuple(chances)


def chance_of_a_hit(
    fight: CombatSnapshot, blow: PendingAction, option: DefenceOption | None = None
) -> Fraction:
    """Of the attack that is under way, against that defence or none."""
    assert blow.step
    weapon = blows.weapon_of(fight, blow)
    assert blow.target is not None
    needed = blows.difficulty(fight, fight[blow.actor], fight[blow.target], weapon, blow.modifier)
    if option is None:
        return odds.chance(blow.step.dice, needed)
    match option.defence:
        case Defence.NONE:
            return odds.chance(blow.step.dice, needed)
        case Defence.DODGE:
            return odds.gets_past(blow.step.dice, option.step.dice, 1)
        case Defence.PARRY | Defence.BLOCK:
            return odds.gets_past(blow.step.dice, option.step.dice, needed, option.minimum)
        case _:
            assert_never(option.defence)
